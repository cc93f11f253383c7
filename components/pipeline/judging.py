"""Records from a stream of pairs, for callers that must go on past a bad one."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from typing import TypeVar

from spacy.language import Language
from spacy.tokens import Doc

from .. import InputError, MissingComponentError
from ..doc.pair import explanation_of
from ..doc.records.explanation import Explanation
from .batching import batches
from .language import PairEnglish

Item = TypeVar("Item")
Result = TypeVar("Result")

# These say nothing of the item, and the next would fail in the same way.
_NO_ITEMS_FAULT = (MissingComponentError, MemoryError, OSError)


def judge(nlp: Language, pairs: Iterable[object]) -> Iterator[Explanation | InputError]:
    """One result a pair, in order. No Doc outlives its batch, so memory stays flat."""
    if not isinstance(nlp, PairEnglish):
        raise InputError("this pipeline does not take pairs: load it with spacy_epr.load()")
    for batch in batches(pairs, nlp.batch_size):
        yield from failing_alone(partial(_judged_in_a_zone, nlp), batch)


def failing_alone(
    work: Callable[[Sequence[Item]], list[Result | InputError]], items: Sequence[Item]
) -> list[Result | InputError]:
    """Where `work` raises, halving the batch finds the item that made it."""
    try:
        return work(items)
    except _NO_ITEMS_FAULT:
        raise
    except Exception as error:
        if len(items) == 1:
            return [_as_input_error(error)]
    middle = len(items) // 2
    return failing_alone(work, items[:middle]) + failing_alone(work, items[middle:])


def _judged_in_a_zone(nlp: PairEnglish, pairs: Sequence[object]) -> list[Explanation | InputError]:
    with nlp.memory_zone():
        return _judged_together(nlp, pairs)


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
    return InputError(f"the pipeline failed on this input: {type(error).__name__}: {error}")
