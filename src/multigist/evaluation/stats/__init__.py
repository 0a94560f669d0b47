"""Numbers to correlations, intervals and significance."""
