"""What lets an English pipeline take tuples, refuse bad ones, and serve several threads."""

import re
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import ExitStack, closing, contextmanager
from itertools import pairwise
from typing import Any, ClassVar

from spacy.lang.en import English
from spacy.language import Language
from spacy.tokens import Doc

from .. import InputError
from ..models.turns import TURN, prepare_for_forks
from .batching import InPlacePipe, batches

# spaCy's tokenizer takes time by the square of the punctuation in a run without spaces.
_LONG_RUN = re.compile(r"\S{500}(?=\S)")


class TupleEnglish(English):
    """Bad input is refused here, in the caller's process, before any component runs.

    Threads may share it: they take turns, a call or a batch or a memory zone at a time.
    """

    input_name: ClassVar[str]  # a refused input's key in `user_data`
    input_shape: ClassVar[str]
    _zone: Any = None
    _in_zone = 0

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
        """A zone that overlaps another joins it, and the last to end frees the words of both."""
        with TURN:
            if not self._in_zone:
                self._ending = ExitStack()
                self._zone = self._ending.enter_context(super().memory_zone(mem))
            self._in_zone += 1
            try:
                yield self._zone
            finally:
                self._in_zone -= 1
                if not self._in_zone:
                    self._zone = None
                    vars(self).pop("_ending").close()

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
                done = self._piped(batch, options)
            yield from done

    def _piped(self, batch: list[Doc], options: Mapping[str, Any]) -> list[Doc]:
        """Our own components take a batch in the encoder's order, so that neither side waits.

        Any other might count on the order, or return a new Doc, and so gets the batch as it came.
        """
        used = [each for name, each in self.pipeline if name not in options.get("disable", ())]
        leader = next((each for each in used if hasattr(each, "look_ahead")), None)
        if leader is None or not all(isinstance(each, InPlacePipe) for each in used):
            return list(super().pipe(batch, **options))
        passed: set[int] = set()
        with closing(leader.look_ahead(batch)) as parts:
            for part in parts:
                passed.update(map(id, super().pipe([batch[n] for n in part], **options)))
        return [doc for doc in batch if id(doc) in passed]


def tokenized_parts(tokenizer: Callable[[str], Doc], text: str) -> list[Doc]:
    """One Doc, or several where the text has a run that is too long to tokenize whole."""
    cuts = [0, *(run.end() for run in _LONG_RUN.finditer(text)), len(text)]
    return [tokenizer(text[start:end]) for start, end in pairwise(cuts)]
