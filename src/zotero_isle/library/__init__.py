"""Paper, the one record type, and the formats it is read from."""
