"""Rules over a dependency parse."""
