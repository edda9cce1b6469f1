"""Overlapping topics, their names, and bridges between them."""
