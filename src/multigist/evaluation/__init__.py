"""Scores to tables, correlations and verdicts: `score`, `correlate`, `compare`, `judge` and `pyramid`."""
