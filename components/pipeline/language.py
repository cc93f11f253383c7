"""What lets an English pipeline take tuples, refuse bad ones, and serve several threads."""

import re
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager
from itertools import pairwise
from typing import Any, ClassVar

from spacy.lang.en import English
from spacy.language import Language
from spacy.tokens import Doc

from .. import InputError
from ..models.turns import TURN, prepare_for_forks
from .batching import batches

# spaCy's tokenizer takes time by the square of the punctuation in a run without spaces.
_LONG_RUN = re.compile(r"\S{500}(?=\S)")


class TupleEnglish(English):
    """Bad input is refused here, in the caller's process, before any component runs.

    Threads may share it: they take turns, a call or a batch or a memory zone at a time.
    """

    input_name: ClassVar[str]  # a refused input's key in `user_data`
    input_shape: ClassVar[str]
    _zone: Any = None

    @classmethod
    def adopt(cls, nlp: Language) -> Language:
        """For `after_creation`. A newly registered language could not source English components."""
        prepare_for_forks()
        nlp.__class__ = cls
        return nlp

    def __call__(self, text: Any, **options: Any) -> Doc:
        """`text` is a tuple, or a Doc that was made of one."""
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

    def accept(self, given: object) -> Doc:
        """The input's Doc, or an InputError."""
        raise NotImplementedError

    def _ensure_doc(self, doc_like: Any) -> Doc:
        return doc_like if isinstance(doc_like, Doc) else self.accept(doc_like)

    def _ensure_doc_with_context(self, doc_like: Any, context: Any) -> Doc:
        # `n_process` sends Docs to its workers as bytes.
        if isinstance(doc_like, bytes):
            doc_like = Doc(self.vocab).from_bytes(doc_like)
        return super()._ensure_doc_with_context(doc_like, context)

    def pipe(self, texts: Iterable[Any], **options: Any) -> Iterator[Any]:
        if isinstance(texts, str):
            raise InputError(f"expected {self.input_shape}, got a lone string")
        if options.get("as_tuples"):
            texts = ((doc, context) for each, context in texts for doc in self._accepted(each))
        else:
            texts = (doc for each in texts for doc in self._accepted(each))
            if options.get("n_process", 1) == 1:
                return self._in_turns(texts, options)
        documents: Iterator[Any] = super().pipe(texts, **options)
        return documents

    def _accepted(self, given: object) -> list[Doc]:
        """A list with the input's Doc. Empty if it is refused and the error handler goes on."""
        try:
            return [self._ensure_doc(given)]
        except InputError as error:
            refused = Doc(self.vocab, user_data={self.input_name: given})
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


def tokenized_parts(tokenizer: Callable[[str], Doc], text: str) -> list[Doc]:
    """One Doc, or several where the text has a run that is too long to tokenize whole."""
    cuts = [0, *(run.end() for run in _LONG_RUN.finditer(text)), len(text)]
    return [tokenizer(text[start:end]) for start, end in pairwise(cuts)]
