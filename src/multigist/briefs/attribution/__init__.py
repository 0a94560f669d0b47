"""The source passages that match a summary that someone else wrote."""
