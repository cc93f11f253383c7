"""What the components of `check` share: claims with their indexed source, and running again."""

from collections.abc import Iterable
from itertools import groupby
from typing import TYPE_CHECKING, Any, NamedTuple, cast
from weakref import WeakKeyDictionary

from cachetools import LRUCache
from spacy.language import Language
from spacy.tokens import Doc

from ... import InputError, MissingComponentError
from ...doc.answer import Notes, answer_data, notes_of, passages_of, store_claims
from ...doc.claim import Claim
from ...doc.extensions import register_answer_extensions
from ...doc.storage import span_group
from ...models.parser import PARSER, Parses
from ...reading.documents.document_files import MAX_SOURCE_CHARACTERS
from ...reading.limits import AnswerTask
from ...reading.passages import Passages
from ...reading.sources.source import Source
from ..batching import BatchPipe
from ..language import TupleEnglish

if TYPE_CHECKING:
    from .claim_judge import ClaimJudge

BATCH_CLAIMS = 64

# The latest sources' indexes, by encoder and passages, up to one longest source in all.
_RECENT: LRUCache[tuple[str | None, Passages], Source] = LRUCache(
    MAX_SOURCE_CHARACTERS, lambda source: max(sum(len(each.text) for each in source.passages), 500)
)
# Those of the Docs on their way through a pipeline, which may be more than that.
_IN_USE: WeakKeyDictionary[Doc, Source] = WeakKeyDictionary()


class Case(NamedTuple):
    """A claim with its source. What is written to `notes` is written to its Doc."""

    source: Source
    question: str | None
    claim: Claim
    notes: Notes


def judge_of(nlp: Language) -> "ClaimJudge":
    """The component that has the encoder and the head, even if it is disabled."""
    for name, component in nlp.components:
        if nlp.get_pipe_meta(name).factory == "claim_judge":
            return cast("ClaimJudge", component)
    raise MissingComponentError("this pipeline needs the 'claim_judge' component")


def indexed(nlp: Language, passages: Passages) -> Source:
    """Statements are cut to fit the pipeline's encoder."""
    reader = judge_of(nlp).reader
    if (key := (reader.digest, passages)) not in _RECENT:
        _RECENT[key] = Source(passages, reader.count_pieces)
    return _RECENT[key]


def rerun(nlp: Language, cases: Iterable[Case], before: str) -> list[Case]:
    """Send changed claims through the components between `claim_splitter` and `before`.

    So a repaired claim is judged as any other is, whichever retriever the pipeline has.
    """
    names, docs = nlp.pipe_names, []
    first = names.index("claim_splitter") + 1 if "claim_splitter" in names else 0
    for (source, question), run in groupby(cases, lambda case: case[:2]):
        claims = [case.claim for case in run]
        task = AnswerTask(source.passages, [claim.written for claim in claims], question)
        docs.append(_with_source(cast(TupleEnglish, nlp).accept(task), source))
        store_claims(docs[-1], claims)
    count = sum(len(doc.spans["claims"]) for doc in docs)
    skipped = [*names[:first], *names[names.index(before) :]]
    done = cases_of(nlp, nlp.pipe(docs, disable=skipped))
    if len(done) != count:
        raise InputError(f"a component before {before!r} failed on a repaired claim, or dropped it")
    return done


def retrieved_cases(nlp: Language, given: Any) -> list[Case]:
    """One answer's claims as the judge would get them, for training its head."""
    names = nlp.pipe_names
    with nlp.memory_zone():
        return cases_of(nlp, [nlp(given, disable=names[names.index(judge_of(nlp).name) :])])


def source_of(nlp: Language, doc: Doc) -> Source:
    if doc not in _IN_USE:
        _with_source(doc, indexed(nlp, passages_of(doc)))
    return _IN_USE[doc]


def release_source(doc: Doc) -> None:
    _IN_USE.pop(doc, None)


def cases_of(nlp: Language, docs: Iterable[Doc]) -> list[Case]:
    return [
        Case(source_of(nlp, doc), answer_data(doc)["question"], Claim.from_dict(n["claim"]), n)
        for doc in docs
        for n in map(notes_of, span_group(doc, "claims"))
    ]


def _with_source(doc: Doc, source: Source) -> Doc:
    _IN_USE[doc], answer_data(doc)["statements"] = source, source.places
    return doc


class AnswerPipe(BatchPipe):
    """A component of `check`. It finds the encoder, and the components before it, through `nlp`."""

    def __init__(self, nlp: Language, name: str, parser: str = PARSER) -> None:
        super().__init__(name)
        self.nlp, self.parses = nlp, Parses(parser, nlp.vocab)
        register_answer_extensions()
