"""Papers used together."""
