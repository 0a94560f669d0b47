"""What multigist keeps on disk: whole files, and model folders."""
