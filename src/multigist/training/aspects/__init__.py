"""Labelled articles to the aspect recogniser."""
