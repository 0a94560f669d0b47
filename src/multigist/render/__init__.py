"""Briefs and scores to text, Markdown and HTML."""
