"""Documents to a Corpus: text is analysed once, into arrays."""
