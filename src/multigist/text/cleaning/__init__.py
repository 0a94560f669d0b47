"""What is no part of a report: datelines, notices, and documents that are none."""
