"""Records from a stream of pairs, for callers that must go on past a bad one."""

from collections.abc import Iterable, Iterator

from spacy.language import Language
from spacy.tokens import Doc

from .errors import InputError
from .pair import explanation_of
from .pipeline.batching import batches
from .pipeline.language import PairEnglish
from .records import Explanation


def judge(nlp: Language, pairs: Iterable[object]) -> Iterator[Explanation | InputError]:
    """One result a pair, in order. No Doc outlives its batch, so memory stays flat."""
    if not isinstance(nlp, PairEnglish):
        raise InputError("this pipeline does not take pairs: load it with spacy_epr.load()")
    for batch in batches(pairs, nlp.batch_size):
        with nlp.memory_zone():
            checked = [_doc_or_error(nlp, pair) for pair in batch]
            docs = nlp.pipe(item for item in checked if isinstance(item, Doc))
            results = [
                explanation_of(next(docs)) if isinstance(item, Doc) else item for item in checked
            ]
        yield from results


def _doc_or_error(nlp: PairEnglish, pair: object) -> Doc | InputError:
    try:
        return nlp.make_pair_doc(pair)
    except InputError as error:
        return error
