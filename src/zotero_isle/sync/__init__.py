"""Pull, write plan, ledger, the note format, and merging other computers' notes."""
