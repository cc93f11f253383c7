"""`verdict`: picks between the reasoners present, and alone writes `doc.cats`."""

from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from functools import partial
from typing import Any

from spacy.language import Language
from spacy.scorer import PRFScore
from spacy.tokens import Doc, Span, SpanGroup
from spacy.training import Example
from spacy.util import registry

from ... import InputError, MissingComponentError
from ...doc.pair import explanation_of, sides, stored_record
from ...doc.records import Scores
from ...doc.records.explanation import Explanation
from ...doc.records.overruling import withdraw
from ...doc.records.parts import Reasoner
from ...doc.storage import span_group
from ...logic.labels import Label
from ..batching import BatchPipe
from . import verifying
from .pair_language import PairEnglish
from .topics import only_swap_parties, share_topic

AUTO = "auto"
_GROUPS = {Reasoner.EPR: "phrases", Reasoner.NATLOG: "steps"}

Scorer = Callable[[Iterable[Example]], dict[str, Any]]


@Language.factory(
    "verdict",
    default_config={
        "reasoner": AUTO,
        "strict": False,
        "verify": False,
        "scorer": {"@scorers": "spacy_epr.verdict_scorer.v1"},
    },
    assigns=["doc.cats"],
    default_score_weights={"nli_accuracy": 1.0, "cats_macro_f": None, "cats_f_per_type": None},
)
def make_verdict(
    nlp: Language, name: str, reasoner: str, strict: bool, scorer: Scorer, verify: bool = False
) -> "Verdict":
    forced = forced_reasoner(reasoner)
    if not verify:
        return Verdict(name, forced, strict, scorer)
    if not isinstance(nlp, PairEnglish):
        raise InputError("verify judges new pairs, so it needs a pipeline that takes them as text")
    return Verdict(name, forced, strict, scorer, verify_with=nlp)


def forced_reasoner(setting: str) -> Reasoner | None:
    if setting not in (AUTO, *Reasoner):
        raise InputError(f"reasoner must be auto, epr or natlog, got {setting!r}")
    return None if setting == AUTO else Reasoner(setting)


class Verdict(BatchPipe):
    """Repaired pairs go through the components of `verify_with` that stand before this one."""

    def __init__(
        self,
        name: str,
        forced: Reasoner | None,
        strict: bool,
        scorer: Scorer,
        verify_with: PairEnglish | None = None,
    ) -> None:
        super().__init__(name)
        self.forced, self.strict, self.scorer = forced, strict, scorer
        self.verify_with = verify_with

    def annotate(self, docs: Sequence[Doc]) -> None:
        self._decide(docs)
        if self.verify_with:
            verifying.verify(docs, partial(self._rejudge, self.verify_with))

    def _rejudge(self, nlp: PairEnglish, pairs: list[tuple[str, str]]) -> list[Scores | None]:
        later = nlp.pipe_names[nlp.pipe_names.index(self.name) :]
        docs = {}
        for pair in pairs:
            with suppress(InputError):  # A repair can make a pair too long.
                docs[pair] = nlp.accept(pair)
        self._decide(list(nlp.pipe(docs.values(), disable=later)))
        scores = {pair: explanation_of(doc).scores for pair, doc in docs.items()}
        return [scores.get(pair) for pair in pairs]

    def _decide(self, docs: Sequence[Doc]) -> None:
        for doc in docs:
            group = span_group(doc, "sides")
            reasoner = self.forced or _choose(doc)
            record = stored_record(doc, _GROUPS[reasoner])
            if record is None:
                raise MissingComponentError(
                    f"{self.name!r} has nothing to go on: add '{reasoner}_reasoner' before it"
                )
            if self.strict and record["label"] == Label.CONTRADICTION:
                record = _strictly(doc, Explanation.from_dict(record)).to_dict()
                # `span._.label` reads the reasoner's own record.
                doc.spans[_GROUPS[reasoner]].attrs["explanation"] = record
                if reasoner is Reasoner.NATLOG:
                    _relabel_steps(doc, record)
            group.attrs["explanation"] = record
            doc.cats = {**doc.cats, **record["scores"]}


def _relabel_steps(doc: Doc, record: dict[str, Any]) -> None:
    steps = doc.spans["steps"]
    spans = [
        Span(doc, step.start, step.end, link["relation"])
        for step, link in zip(steps, record["links"], strict=True)
    ]
    doc.spans["steps"] = SpanGroup(doc, name="steps", attrs=steps.attrs, spans=spans)


def _choose(doc: Doc) -> Reasoner:
    has_proof = stored_record(doc, "steps") is not None
    if has_proof and (doc.spans["steps"].attrs["decides"] or not stored_record(doc, "phrases")):
        return Reasoner.NATLOG
    return Reasoner.EPR


def _strictly(doc: Doc, contradiction: Explanation) -> Explanation:
    """SNLI's annotators took both sentences to show one scene, so any two topics conflict there."""
    if all(link.step and link.step.working for link in contradiction.links):
        return contradiction  # Tables and arithmetic account for every difference.
    premise, hypothesis = sides(doc)
    synonyms = [
        side.char_span(phrase.start, phrase.end, alignment_mode="expand")
        for link in contradiction.links
        if link.premise and link.hypothesis and link.label is Label.ENTAILMENT
        for side, phrase in ((premise, link.premise), (hypothesis, link.hypothesis))
    ]
    related = share_topic(premise, hypothesis, filter(None, synonyms))
    if related and not only_swap_parties(premise, hypothesis):
        return contradiction
    return withdraw(contradiction)


def score_examples(examples: Iterable[Example], **_: Any) -> dict[str, Any]:
    """A gold `cats` with two labels above zero, "not entailment", accepts either."""
    per_label = {label: PRFScore() for label in Label}
    for example in examples:
        gold = [label for label in Label if example.reference.cats.get(label, 0) > 0]
        if not gold:
            continue
        predicted = max(Label, key=lambda label: example.predicted.cats.get(label, 0))
        if predicted in gold:
            per_label[predicted].tp += 1
        else:
            per_label[predicted].fp += 1
            per_label[gold[-1]].fn += 1
    right = sum(score.tp for score in per_label.values())
    total = right + sum(score.fp for score in per_label.values())
    accuracy = right / total if total else None
    return {
        "nli_accuracy": accuracy,
        # `spacy evaluate` prints only the names that it knows.
        "cats_score": accuracy,
        "cats_score_desc": "accuracy",
        "cats_macro_f": sum(score.fscore for score in per_label.values()) / len(Label),
        "cats_f_per_type": {label.value: score.to_dict() for label, score in per_label.items()},
    }


@registry.scorers("spacy_epr.verdict_scorer.v1")
def create_verdict_scorer() -> Callable[..., dict[str, Any]]:
    return score_examples
