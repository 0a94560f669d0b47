"""Topics, summaries and scores, in our files and in those of NIST and ROUGE."""
