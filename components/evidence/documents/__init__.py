"""Sources: their sentences, and what those refer to."""
