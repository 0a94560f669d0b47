"""A Corpus to chosen sentences: a file a method, over shared selectors."""
