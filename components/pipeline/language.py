"""What lets an English pipeline take (premise, hypothesis) tuples."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from pathlib import Path
from typing import Any, Self

from spacy.lang.en import English
from spacy.language import Language
from spacy.tokenizer import Tokenizer
from spacy.tokens import Doc
from spacy.util import registry

from ..errors import InputError
from ..models.encoders.forking import use_one_thread_after_fork
from ..pair import SEPARATOR, check_pair, mark_sides
from .batching import batches


class PairTokenizer:
    """Tokenizes each side by itself. It has no state of its own to save."""

    def __init__(self, side_tokenizer: Tokenizer) -> None:
        self.side_tokenizer = side_tokenizer
        self.vocab = side_tokenizer.vocab

    def __call__(self, text: str) -> Doc:
        premise, hypothesis = (self.side_tokenizer(side) for side in check_pair(text))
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
            for token in side:
                if token.norm != token.lex.norm:  # "n't" is "not"
                    doc[start + token.i].norm_ = token.norm_
        return mark_sides(doc, len(premise))

    def to_bytes(self, **_: Any) -> bytes:
        return b""

    def from_bytes(self, data: bytes, **_: Any) -> Self:
        return self

    def to_disk(self, path: str | Path, **_: Any) -> None:
        pass

    def from_disk(self, path: str | Path, **_: Any) -> Self:
        return self


class PairEnglish(English):
    """Bad pairs are refused here, in the caller's process, before any component runs."""

    def __call__(self, text: Any, **options: Any) -> Doc:
        """`text` is a (premise, hypothesis) pair, or a pair Doc."""
        return super().__call__(text, **options)

    def make_pair_doc(self, pair: object) -> Doc:
        doc = self.make_doc(SEPARATOR.join(check_pair(pair)))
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
            texts = ((self._ensure_doc(pair), context) for pair, context in texts)
        else:
            texts = map(self._ensure_doc, texts)
            if options.get("n_process", 1) == 1:
                texts = self._announced(texts, options)
        documents: Iterator[Any] = super().pipe(texts, **options)
        return documents

    def _announced(self, docs: Iterable[Doc], options: Mapping[str, Any]) -> Iterator[Doc]:
        """Let the encoder start on each batch while the parser has it."""
        for batch in batches(docs, options.get("batch_size") or self.batch_size):
            for name, component in self.pipeline:
                if hasattr(component, "look_ahead") and name not in options.get("disable", ()):
                    component.look_ahead(batch)
            yield from batch


@registry.tokenizers("spacy_epr.PairTokenizer.v1")
def create_pair_tokenizer() -> Callable[[Language], PairTokenizer]:
    create_side_tokenizer = registry.get("tokenizers", "spacy.Tokenizer.v1")()
    return lambda nlp: PairTokenizer(create_side_tokenizer(nlp))


@registry.callbacks("spacy_epr.accept_pairs.v1")
def create_accept_pairs() -> Callable[[Language], Language]:
    """A newly registered language could not source English components, hence this callback."""

    def accept_pairs(nlp: Language) -> Language:
        use_one_thread_after_fork()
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
