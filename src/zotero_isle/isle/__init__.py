"""The model: first layout, regions, criteria, placement and questions."""
