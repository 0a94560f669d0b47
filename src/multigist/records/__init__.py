"""Plain frozen data that every other package passes around, and the files that hold it."""
