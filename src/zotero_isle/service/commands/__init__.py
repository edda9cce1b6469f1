"""One module for each group of commands. A module added here is found by itself."""
