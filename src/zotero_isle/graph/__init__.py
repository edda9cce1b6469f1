"""What relates papers: terms, meta-paths, text vectors and neighbours."""
