"""ISLE as it was published: the reference that the default method is a variant of."""
