"""Labelled or plain text to the models under data/."""
