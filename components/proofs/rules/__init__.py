"""Which way a rule moves when its words change."""
