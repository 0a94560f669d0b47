"""The compiled half of ROUGE: bytes to term ids, term ids to counts, counts to scores."""
