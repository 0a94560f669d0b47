"""Quality and speed, measured beside the peers."""
