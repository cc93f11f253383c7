"""The default stepper: edits from a word diff, and the rule for when their proof decides."""

from spacy.tokens import Doc, Span
from spacy.util import registry

from ..grammar.chains import Chain
from ..grammar.deciding import can_decide, may_decide
from ..grammar.differences import Difference
from ..grammar.edits import find_differences
from ..grammar.quantities import settle_comparison
from ..grammar.units import Side, extent
from ..logic.plans import Edit, Plan
from ..logic.relations import EQ, Relation
from ..pair import require_parse, sides
from .natlog_reasoner import Stepper


@registry.misc("spacy_epr.EditStepper.v1")
def create_edit_stepper() -> Stepper:
    return plan_edits


def plan_edits(doc: Doc, *, always: bool) -> Plan | None:
    premise, hypothesis = sides(doc)
    require_parse(doc, "natlog_reasoner")
    if comparison := settle_comparison(premise, hypothesis):
        return _one_step(premise, hypothesis, *comparison, can_decide=True)
    close = may_decide(premise, hypothesis)
    if not (close or always):
        return None
    chain = read_chain(premise, hypothesis)
    decides = close and can_decide(chain)
    if not (decides or always):
        return None
    if not chain.edits:
        return _one_step(premise, hypothesis, EQ, "the words are the same", can_decide=False)
    return Plan(tuple(_to_edit(edit) for edit in chain.edits), chain.routes(), decides)


def read_chain(premise: Span, hypothesis: Span) -> Chain:
    keys: dict[str, str] = {}
    both = Side(premise, keys), Side(hypothesis, keys)
    return Chain(find_differences(both), both)


def _to_edit(difference: Difference) -> Edit:
    premise, hypothesis = (extent(half) for half in difference.halves)
    return Edit(premise, hypothesis, difference.exact, difference.working, difference.expected)


def _one_step(
    premise: Span, hypothesis: Span, relation: Relation, working: str, *, can_decide: bool
) -> Plan:
    first, second = (range(side.start, side.end) for side in (premise, hypothesis))
    plan = Plan.in_order([Edit(first, second, relation, working)], [()])
    return Plan(plan.edits, plan.routes, can_decide)
