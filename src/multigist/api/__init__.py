"""The public functions: each runs the steps of the packages below it, in order."""
