"""How a library connects two papers, regions or terms, after the AGATHA visualiser."""
