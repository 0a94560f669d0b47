"""Many topics through one concurrent.futures Executor: a process pool or Dask's."""
