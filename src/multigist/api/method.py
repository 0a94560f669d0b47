"""A method with its parameters set, for `summarize`: `mg.method("lexrank", threshold=0.2)`."""

from multigist.methods.table import method_named as method

__all__ = ["method"]
