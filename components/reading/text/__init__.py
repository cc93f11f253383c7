"""How a source and an answer are both read: Markdown, lines and sentences."""
