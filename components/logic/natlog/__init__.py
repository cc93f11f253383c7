"""Natural logic: the relation algebra, proof search, rewards and revision."""
