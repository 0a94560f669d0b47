"""Scores to tables, correlations and verdicts: `score`, `correlate`, `compare` and `judge`."""
