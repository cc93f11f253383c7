"""The browser application behind `epr serve` and `epr annotate`."""
