"""The running maps, and their HTTP interface."""
