"""The `epr` command."""
