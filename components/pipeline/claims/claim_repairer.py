"""`claim_repairer`: tries each claim with the source's own figure or name, and asks for a proof.

If the judge finds the repaired claim supported, both versions describe one thing. The repair is
then the claim's correction, and for a figure, arithmetic says exactly how the two relate.
"""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import partial
from typing import Any, Self

from spacy.language import Language
from spacy.tokens import Doc

from ...doc.answer import noted
from ...doc.claim import Claim
from ...doc.pair import make_pair
from ...doc.records.parts import Phrase
from ...logic.epr.repair import Merit, Trial, best_repairs, swapped
from ...logic.labels import Label, implied_label
from ...logic.natlog.relations import VERDICT, Relation
from ...models.parser import PARSER
from ...proofs.proof_records import exact_proof
from ..batching import batches
from .cases import BATCH_CLAIMS, AnswerPipe, Case, cases_of, rerun
from .linking import with_evidence
from .substitutions import Substitution, find_substitutions
from .weighing import Weighed

# How likely a repaired claim must be to be supported, before the repair is offered.
_GOOD_CORRECTION = 0.6
_MARKUP = re.compile(r"[*_`~]+|\[(?![\d^]+\](?!\())|\]\([^()]*\)|</?\w+>")


@dataclass(frozen=True, slots=True)
class Repair:
    """`substitutions` are in the claim's order, and `weighed` is the claim with them."""

    substitutions: Sequence[Substitution]
    weighed: Weighed

    @classmethod
    def of(cls, case: Case) -> Self | None:
        if not (stored := case.notes.get("repair")):
            return None
        plain = (Substitution(*each) for each in stored["substitutions"])
        made = [s._replace(relation=s.relation and Relation(s.relation)) for s in plain]
        return cls(made, Weighed(case.source, _with(case.claim, made), **stored["weighed"]))

    def to_dict(self) -> dict[str, Any]:
        return {
            "substitutions": [*map(list, self.substitutions)],
            "weighed": self.weighed.to_dict(),
        }

    @property
    def verdict(self) -> Label | None:
        """What follows for the claim if the repair is supported. None if arithmetic cannot say."""
        relations = [each.relation for each in self.substitutions if each.relation is not None]
        if len(relations) < len(self.substitutions):
            return None
        return implied_label(VERDICT[relation] for relation in relations)

    def correction(self, claim: Claim) -> str | None:
        """The claim as it was written, but mended. A figure that only is respelled stays."""
        swaps = [_in_markup(claim, old, each) for old, each in self.mended(claim).items()]
        return swapped(claim.written, swaps) if swaps else None

    def mended(self, claim: Claim) -> dict[Phrase, Substitution]:
        """The claim's phrases that are at fault, with what takes their place."""
        return {
            old: each
            for each in self.substitutions
            if not each.agrees and (old := claim.phrase(each.start, each.end))
        }


@Language.factory(
    "claim_repairer",
    default_config={"parser": PARSER},
    requires=["span._.retrieved"],
    assigns=["doc.spans"],
)
def make_claim_repairer(nlp: Language, name: str, parser: str) -> "ClaimRepairer":
    return ClaimRepairer(nlp, name, parser)


class ClaimRepairer(AnswerPipe):
    def annotate(self, docs: Sequence[Doc]) -> None:
        judged = (case for case in cases_of(self.nlp, docs) if case.claim.queries)
        inexact = (case for case in judged if not noted(case.notes, "weighed")["is_exact"])
        for cases in batches(inexact, BATCH_CLAIMS):
            options = []
            for case, (weighed, shown) in zip(
                cases, with_evidence(cases, self.parses), strict=True
            ):
                case.notes["proof"] = self._proof(weighed, shown[0]) if shown else None
                options.append(find_substitutions(weighed, shown, self.parses))
            repairs = best_repairs(options, partial(self._judged, cases), rounds=1)
            for case, repair in zip(cases, repairs, strict=True):
                case.notes["repair"] = repair.to_dict() if repair else None

    def _judged(
        self, cases: Sequence[Case], trials: list[Trial[Substitution]]
    ) -> Iterator[tuple[Merit, Repair]]:
        ordered = [(cases[n], sorted(made, key=lambda each: each.start)) for n, made in trials]
        changed = (case._replace(claim=_with(case.claim, made)) for case, made in ordered)
        for (_, made), case in zip(ordered, rerun(self.nlp, changed, self.name), strict=True):
            repair = Repair(made, Weighed.of(case))
            support = repair.weighed.support
            works = support >= _GOOD_CORRECTION
            # One that only respells figures leaves nothing to correct.
            yield Merit(works and repair.verdict is Label.ENTAILMENT, works, support), repair

    def _proof(self, weighed: Weighed, statement: int) -> dict[str, Any] | None:
        """The claim and its best evidence are a pair, which the prover may settle by itself.

        Single edits are left to repairs: "within 30 days" entails "within 60 days" as a pair, but
        as a claim that misstates the source.
        """
        texts = weighed.source.statements[statement].text, weighed.claim.text
        proof = exact_proof(make_pair(*map(self.parses.of, texts)))
        return {"statement": statement, "explanation": proof.to_dict()} if proof else None


def _in_markup(claim: Claim, old: Phrase, new: Substitution) -> Phrase:
    """The phrase with its new words. Markup that opens or closes among the old ones stays."""
    read = claim.reading.places[new.start : new.end] - claim.start - old.start
    is_read = {place for start, end in read for place in range(start, end)}
    opening = closing = ""
    for mark in _MARKUP.finditer(old.text):
        if mark.start() not in is_read:
            opens = old.text[: mark.start()][-1:] in " (" and mark[0][0] != "]"
            opening, closing = opening + mark[0] * opens, closing + mark[0] * (not opens)
    # In "**12** of **20**", the two in the middle cancel out.
    is_bridge = opening == closing and not old.text[: old.text.find(opening)].endswith(" ")
    return replace(old, text=new.text if is_bridge else opening + new.text + closing)


def _with(claim: Claim, substitutions: Sequence[Substitution]) -> Claim:
    return replace(claim, reading=claim.reading.replaced(each[:3] for each in substitutions))
