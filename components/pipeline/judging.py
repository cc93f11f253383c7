"""Records from a stream of inputs, for callers that must go on past a bad one."""

from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import Any, TypeVar

from spacy.language import Language
from spacy.tokens import Doc

from .. import InputError, MissingComponentError
from ..doc.pair import explanation_of
from ..doc.records.explanation import Explanation
from .batching import batches
from .language import TupleEnglish
from .pairs.pair_language import PairEnglish

Item = TypeVar("Item")
Result = TypeVar("Result")

# These say nothing of the item, and the next would fail in the same way.
_NO_ITEMS_FAULT = (MissingComponentError, MemoryError, OSError)


def judge(nlp: Language, pairs: Iterable[object]) -> Iterator[Explanation | InputError]:
    if not isinstance(nlp, PairEnglish):
        raise InputError("this pipeline does not take pairs: load it with spacy_epr.load()")
    return results_of(nlp, pairs, explanation_of)


def results_of(
    nlp: TupleEnglish, inputs: Iterable[object], read: Callable[[Doc], Result], **options: Any
) -> Iterator[Result | InputError]:
    """What `read` takes from each input's Doc, in order. `options` are those of `nlp.pipe`.

    No Doc outlives its batch, so memory stays flat.
    """

    def together(batch: Sequence[object]) -> list[Result | InputError]:
        with nlp.memory_zone():
            checked = [_doc_or_error(nlp, given) for given in batch]
            docs = [item for item in checked if isinstance(item, Doc)]
            results = deque(map(read, nlp.pipe(docs, **options)))
            if len(results) != len(docs):
                raise InputError("a component failed here, and the error handler passed over it")
            return [results.popleft() if isinstance(item, Doc) else item for item in checked]

    for batch in batches(inputs, nlp.batch_size):
        yield from _failing_alone(together, batch)


def _failing_alone(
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
    return _failing_alone(work, items[:middle]) + _failing_alone(work, items[middle:])


def _doc_or_error(nlp: TupleEnglish, given: object) -> Doc | InputError:
    try:
        return nlp.accept(given)
    except InputError as error:
        return _as_input_error(error)


def _as_input_error(error: Exception) -> InputError:
    """A new error, since a traceback holds Docs of a memory zone that has ended."""
    if isinstance(error, InputError):
        return type(error)(str(error))
    return InputError(f"the pipeline failed on this input: {type(error).__name__}: {error}")
