"""What lets an English pipeline take (premise, hypothesis) tuples."""

import re
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager
from itertools import pairwise
from pathlib import Path
from typing import Any, Self

from spacy.lang.en import English
from spacy.language import Language
from spacy.tokenizer import Tokenizer
from spacy.tokens import Doc, Token
from spacy.util import registry

from .. import InputError
from ..doc.pair import check_pair, mark_sides
from ..english.syntax.spacing import SEPARATOR
from ..models.turns import TURN, prepare_for_forks
from .batching import batches

# spaCy's tokenizer takes time by the square of the punctuation in a run without spaces.
_LONG_RUN = re.compile(r"\S{500}(?=\S)")


class PairTokenizer:
    """Tokenizes each side by itself. It has no state of its own to save."""

    def __init__(self, side_tokenizer: Tokenizer) -> None:
        self.side_tokenizer = side_tokenizer
        self.vocab = side_tokenizer.vocab

    def __call__(self, text: str) -> Doc:
        premise, hypothesis = (self._tokens(side) for side in check_pair(text))
        doc = Doc(
            self.vocab,
            words=[*(t.text for t in premise), SEPARATOR, *(t.text for t in hypothesis)],
            spaces=[
                *(bool(token.whitespace_) for token in premise),
                False,
                *(bool(token.whitespace_) for token in hypothesis),
            ],
        )
        for start, side in ((0, premise), (len(premise) + 1, hypothesis)):
            for number, token in enumerate(side):
                if token.norm != token.lex.norm:  # "n't" is "not"
                    doc[start + number].norm_ = token.norm_
        return mark_sides(doc, len(premise))

    def _tokens(self, side: str) -> list[Token]:
        cuts = [0, *(run.end() for run in _LONG_RUN.finditer(side)), len(side)]
        return [token for a, b in pairwise(cuts) for token in self.side_tokenizer(side[a:b])]

    def to_bytes(self, **_: Any) -> bytes:
        return b""

    def from_bytes(self, data: bytes, **_: Any) -> Self:
        return self

    def to_disk(self, path: str | Path, **_: Any) -> None:
        pass

    def from_disk(self, path: str | Path, **_: Any) -> Self:
        return self


class PairEnglish(English):
    """Bad pairs are refused here, in the caller's process, before any component runs.

    Threads may share it: they take turns, a call or a batch or a memory zone at a time.
    """

    _zone: Any = None

    def __call__(self, text: Any, **options: Any) -> Doc:
        """`text` is a (premise, hypothesis) pair, or a pair Doc."""
        with TURN:
            return super().__call__(text, **options)

    @contextmanager
    def memory_zone(self, mem: Any = None) -> Iterator[Any]:
        """A zone inside another joins it. In spaCy, its end would free the outer zone's words."""
        with TURN:
            if self._zone is not None:
                yield self._zone
                return
            try:
                with super().memory_zone(mem) as self._zone:
                    yield self._zone
            finally:
                self._zone = None

    def make_pair_doc(self, pair: object) -> Doc:
        sides = check_pair(pair)
        with TURN:
            for _, component in self.pipeline:
                if hasattr(component, "check_texts"):
                    component.check_texts(*sides)
            doc = self.make_doc(SEPARATOR.join(sides))
            for _, component in self.pipeline:
                if hasattr(component, "check_length"):
                    component.check_length(doc)
        return doc

    def _ensure_doc(self, doc_like: Any) -> Doc:
        return doc_like if isinstance(doc_like, Doc) else self.make_pair_doc(doc_like)

    def _ensure_doc_with_context(self, doc_like: Any, context: Any) -> Doc:
        # `n_process` sends Docs to its workers as bytes.
        if isinstance(doc_like, bytes):
            doc_like = Doc(self.vocab).from_bytes(doc_like)
        return super()._ensure_doc_with_context(doc_like, context)

    def pipe(self, texts: Iterable[Any], **options: Any) -> Iterator[Any]:
        if isinstance(texts, str):
            raise InputError("expected (premise, hypothesis) pairs, got a lone string")
        if options.get("as_tuples"):
            texts = ((doc, context) for pair, context in texts for doc in self._accepted(pair))
        else:
            texts = (doc for pair in texts for doc in self._accepted(pair))
            if options.get("n_process", 1) == 1:
                return self._in_turns(texts, options)
        documents: Iterator[Any] = super().pipe(texts, **options)
        return documents

    def _accepted(self, pair: object) -> list[Doc]:
        """The pair's Doc, or none if it is refused and the error handler lets that pass."""
        try:
            return [self._ensure_doc(pair)]
        except InputError as error:
            refused = Doc(self.vocab, user_data={"pair": pair})
            self.default_error_handler("tokenizer", self.tokenizer, [refused], error)
        return []

    def _in_turns(self, docs: Iterable[Doc], options: Mapping[str, Any]) -> Iterator[Doc]:
        """The turn is never held while the caller's own code runs, on either side of the stream."""
        for batch in batches(docs, options.get("batch_size") or self.batch_size):
            with TURN:
                # The encoder starts on the batch while the parser has it.
                for name, component in self.pipeline:
                    if hasattr(component, "look_ahead") and name not in options.get("disable", ()):
                        component.look_ahead(batch)
                done = list(super().pipe(batch, **options))
            yield from done


@registry.tokenizers("spacy_epr.PairTokenizer.v1")
def create_pair_tokenizer() -> Callable[[Language], PairTokenizer]:
    create_side_tokenizer = registry.get("tokenizers", "spacy.Tokenizer.v1")()
    return lambda nlp: PairTokenizer(create_side_tokenizer(nlp))


@registry.callbacks("spacy_epr.accept_pairs.v1")
def create_accept_pairs() -> Callable[[Language], Language]:
    """A newly registered language could not source English components, hence this callback."""

    def accept_pairs(nlp: Language) -> Language:
        prepare_for_forks()
        nlp.__class__ = PairEnglish
        return nlp

    return accept_pairs


def blank_pair_pipeline() -> Language:
    return English.from_config(
        {
            "nlp": {
                "lang": "en",
                "batch_size": 256,
                "tokenizer": {"@tokenizers": "spacy_epr.PairTokenizer.v1"},
                "after_creation": {"@callbacks": "spacy_epr.accept_pairs.v1"},
            }
        }
    )
