"""PDF, Word and HTML files, as Markdown."""
