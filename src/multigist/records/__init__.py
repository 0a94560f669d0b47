"""Plain frozen data that every other package passes around, and the files that hold it."""

__version__ = "0.1.0"
