"""Sources: their files, their passages, and the statements in those."""
