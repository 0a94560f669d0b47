"""Arguments in, rendered results out."""
