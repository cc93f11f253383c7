"""From a sentence to its quantities."""
