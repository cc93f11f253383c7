"""The reasoning itself, free of spaCy and of models."""
