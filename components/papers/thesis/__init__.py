"""Explainable Phrasal Reasoning, as the thesis has it."""
