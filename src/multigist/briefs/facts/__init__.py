"""Short answers to a template's aspects, merged across the reports."""
