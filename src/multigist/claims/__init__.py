"""Whether one sentence supports or contradicts another, and which toll is the best."""
