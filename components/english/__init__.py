"""Facts about one sentence, read from its dependency parse."""
