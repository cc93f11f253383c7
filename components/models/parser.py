"""Parses of the few texts that a batch of claims shows, each made once."""

from collections.abc import Iterable

from spacy.language import Language
from spacy.tokens import Doc


class Parses:
    """Use it inside one memory zone of `parser`."""

    def __init__(self, parser: Language) -> None:
        self._parser = parser
        self._docs: dict[str, Doc] = {}

    def prepare(self, texts: Iterable[str]) -> None:
        """Parsing many at once is quicker."""
        new = [text for text in dict.fromkeys(texts) if text not in self._docs]
        self._docs.update(zip(new, self._parser.pipe(new), strict=True))

    def of(self, text: str) -> Doc:
        self.prepare([text])
        return self._docs[text]
