"""Chosen sentences to a Brief: order, citations, facts."""
