"""A mixed feed to topics."""
