"""Corpora, features and supervision for `spacy train`."""
