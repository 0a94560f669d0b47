"""Files to documents, topics, summaries and scores."""
