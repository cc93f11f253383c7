"""Records from a stream of pairs, for callers that must go on past a bad one."""

from collections.abc import Iterable, Iterator, Sequence

from spacy.language import Language
from spacy.tokens import Doc

from .errors import InputError, MissingComponentError
from .pair import explanation_of
from .pipeline.batching import batches
from .pipeline.language import PairEnglish
from .records import Explanation

# These say nothing of the pair, and the next would fail in the same way.
_NO_PAIRS_FAULT = (MissingComponentError, MemoryError, OSError)


def judge(nlp: Language, pairs: Iterable[object]) -> Iterator[Explanation | InputError]:
    """One result a pair, in order. No Doc outlives its batch, so memory stays flat."""
    if not isinstance(nlp, PairEnglish):
        raise InputError("this pipeline does not take pairs: load it with spacy_epr.load()")
    for batch in batches(pairs, nlp.batch_size):
        yield from _outcomes(nlp, batch)


def _outcomes(nlp: PairEnglish, pairs: Sequence[object]) -> list[Explanation | InputError]:
    """Where a component raises, halving the batch finds the pair that made it."""
    try:
        with nlp.memory_zone():
            return _judged_together(nlp, pairs)
    except _NO_PAIRS_FAULT:
        raise
    except Exception as error:
        if len(pairs) == 1:
            return [_as_input_error(error)]
    middle = len(pairs) // 2
    return _outcomes(nlp, pairs[:middle]) + _outcomes(nlp, pairs[middle:])


def _judged_together(nlp: PairEnglish, pairs: Sequence[object]) -> list[Explanation | InputError]:
    checked = [_doc_or_error(nlp, pair) for pair in pairs]
    docs = [item for item in checked if isinstance(item, Doc)]
    explanations = [explanation_of(doc) for doc in nlp.pipe(docs)]
    if len(explanations) != len(docs):
        raise InputError("a component failed on this pair, and the error handler passed over it")
    in_order = iter(explanations)
    return [next(in_order) if isinstance(item, Doc) else item for item in checked]


def _doc_or_error(nlp: PairEnglish, pair: object) -> Doc | InputError:
    try:
        return nlp.make_pair_doc(pair)
    except InputError as error:
        return error


def _as_input_error(error: Exception) -> InputError:
    """A new error, since a traceback holds Docs of a memory zone that has ended."""
    if isinstance(error, InputError):
        return type(error)(str(error))
    return InputError(f"the pipeline failed on this pair: {type(error).__name__}: {error}")
