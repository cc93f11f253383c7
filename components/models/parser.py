"""The English parser. Pipelines name it, and share one copy."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cache
from itertools import islice
from typing import Any

import spacy
from cachetools import LRUCache
from spacy.language import Language
from spacy.tokens import Doc
from spacy.vocab import Vocab

from .. import MissingModelError
from .quick_parsing import quickened
from .working_ahead import without_helper_threads

PARSER = "en_core_web_sm"
_MAX_CACHED_LEMMAS = 20_000
# Recent parses by parser and text, kept as plain data so that they outlive a memory zone.
_RECENT: LRUCache[tuple[str, str], dict[str, Any]] = LRUCache(2048)


@cache
def shared_parser(name: str) -> Language:
    try:
        return quickened(spacy.load(name, exclude=["ner", "senter"]))
    except OSError as error:
        raise MissingModelError(
            f"the parser {name} is not installed. Run: python -m spacy download {name}"
        ) from error


@contextmanager
def forgetful_parser(name: str) -> Iterator[Language]:
    """Yield the parser in a memory zone, so it keeps no new words. Its Docs must not be kept."""
    parser = shared_parser(name)
    with parser.memory_zone(), without_helper_threads():
        yield parser
    for _, component in parser.pipeline:
        # The lemmatizer remembers every word that it has seen, memory zone or not.
        lemmas = getattr(component, "cache", {})
        if len(lemmas) > _MAX_CACHED_LEMMAS:
            lemmas.clear()


@dataclass(frozen=True)
class Parses:
    """Parses of claims and statements, in `vocab`. A text that components share is parsed once."""

    parser: str
    vocab: Vocab

    def prepare(self, texts: Iterable[str]) -> None:
        """Parse and cache texts in one batch, which is quicker. Only as many as can be kept."""
        distinct = islice(dict.fromkeys(texts), int(_RECENT.maxsize) // 2)
        if new := [text for text in distinct if _RECENT.get((self.parser, text)) is None]:
            with forgetful_parser(self.parser) as parser:
                for text, doc in zip(new, parser.pipe(new), strict=True):
                    _RECENT[self.parser, text] = doc.to_dict(
                        exclude=["tensor", "user_data", "spans"]
                    )

    def of(self, text: str) -> Doc:
        self.prepare([text])
        return Doc(self.vocab).from_dict(_RECENT[self.parser, text])
