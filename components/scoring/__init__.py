"""Metrics for verdicts, phrases and proofs."""
