"""The spaCy factories. Every `spacy.load` imports them, so models are imported late."""
