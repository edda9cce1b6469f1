"""LibraryMap, its state and history, the scene to draw, and exports."""
