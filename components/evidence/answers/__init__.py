"""Answers as language models write them: what they claim, and what they cite."""
