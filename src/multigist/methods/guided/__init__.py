"""The default method: cover the weightiest concepts and the aspects, in sentences that read well together."""

from multigist.methods.guided.method import Guided

__all__ = ["Guided"]
