"""Neuro-symbolic natural logic, as its paper has it."""
