"""Short answers to a template's aspects: phrases of the reports, chosen by a fitted model."""
