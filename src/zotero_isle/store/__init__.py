"""The sidecar and the cache."""
