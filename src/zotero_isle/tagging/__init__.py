"""Suggested tags, and when one is sure."""
