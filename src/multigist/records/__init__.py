"""Plain frozen data that every other package passes around."""
