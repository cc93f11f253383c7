"""The default stepper: edits from a word diff, and the rule for when their proof decides."""

from dataclasses import replace
from typing import Protocol

from spacy.tokens import Doc, Span
from spacy.util import registry

from ..doc.pair import require_parse, sides
from ..english.syntax.spacing import without_spaces
from ..logic.natlog.plans import Edit, Plan, Trait
from ..logic.natlog.relations import EQ, Relation
from .chains import Chain
from .deciding import accounts_for_all, can_decide, may_decide, traits_of
from .differences import Difference
from .edits import find_differences
from .grain import coarser, finer
from .quantities.comparisons import settle_comparison
from .units import Side, extent


class Stepper(Protocol):
    def __call__(self, doc: Doc, *, always: bool) -> Plan | None:
        """Plan the pair's proof. Unless `always`, return None once it is clear it cannot decide."""


@registry.misc("spacy_epr.EditStepper.v1")
def create_edit_stepper() -> Stepper:
    return plan_edits


def plan_edits(doc: Doc, *, always: bool) -> Plan | None:
    require_parse(doc, "natlog_reasoner")
    compact, places = without_spaces(doc)
    both = sides(doc) if compact is doc else compact.spans["sides"]
    plan = _plan(*both, always=always)
    if plan is None or compact is doc:
        return plan

    def placed(tokens: range) -> range:
        return range(places[tokens[0]], places[tokens[-1]] + 1) if tokens else tokens

    edits = (
        replace(edit, premise=placed(edit.premise), hypothesis=placed(edit.hypothesis))
        for edit in plan.edits
    )
    return replace(plan, edits=tuple(edits))


def _plan(premise: Span, hypothesis: Span, *, always: bool) -> Plan | None:
    if comparison := settle_comparison(premise, hypothesis):
        plan = _one_step(premise, hypothesis, *comparison, can_decide=True)
        return replace(plan, traits=frozenset({Trait.QUANTITY}))
    close = may_decide(premise, hypothesis)
    if not (close or always):
        return None
    keys: dict[str, str] = {}
    both = Side(premise, keys), Side(hypothesis, keys)
    parts = find_differences(both)
    whole, pieces = Chain(parts, both), finer(parts, both)
    chains = [whole] if pieces == parts else [Chain(pieces, both), whole]
    decides = close and any(map(can_decide, chains))
    if not (decides or always):
        return None
    if not whole.edits:
        return _one_step(premise, hypothesis, EQ, "the words are the same", can_decide=False)
    if not (decides or (len(whole.changes) <= 2 and accounts_for_all(whole))):
        chains = [Chain(coarser(parts, both), both)]
    edits = list(dict.fromkeys(edit for chain in chains for edit in chain.edits))
    routes = tuple(route for chain in chains for route in chain.routes(edits))
    return Plan(tuple(map(_to_edit, edits)), routes, decides, frozenset(traits_of(chains[0])))


def _to_edit(difference: Difference) -> Edit:
    premise, hypothesis = (extent(half) for half in difference.halves)
    return Edit(premise, hypothesis, difference.exact, difference.working, difference.expected)


def _one_step(
    premise: Span, hypothesis: Span, relation: Relation, working: str, *, can_decide: bool
) -> Plan:
    first, second = (range(side.start, side.end) for side in (premise, hypothesis))
    plan = Plan.in_order([Edit(first, second, relation, working)], [()])
    return replace(plan, can_decide=can_decide)
