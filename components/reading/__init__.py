"""Markdown, records, PDF, Word and HTML, read into statements with offsets. No models."""
