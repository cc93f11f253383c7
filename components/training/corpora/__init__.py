"""Public corpora: fetching them, and parsing them into shards."""
