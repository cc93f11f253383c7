"""The natural-logic algebra: seven relations between sets, their join and their projection.

The tables assume that no set is empty or universal.
"""

from collections.abc import Iterable, Mapping, Sequence
from enum import StrEnum

from ..labels import Label


class Relation(StrEnum):
    """How the set that a premise phrase denotes relates to a hypothesis phrase's."""

    EQUIVALENCE = "equivalence"
    FORWARD = "forward_entailment"
    REVERSE = "reverse_entailment"
    NEGATION = "negation"
    ALTERNATION = "alternation"
    COVER = "cover"
    INDEPENDENCE = "independence"


class Polarity(StrEnum):
    UP = "up"
    DOWN = "down"
    FLAT = "flat"


class Context(StrEnum):
    """An operator's argument position, named by how it projects relations."""

    NOT = "not"
    SOME = "some"  # both arguments of "some"; the restrictor of "not all"; under "may"
    NO = "no"  # both arguments of "no"; the restrictor of "all"
    ALL_SCOPE = "all_scope"  # also the scope of "most", and under "must"
    NOT_ALL_SCOPE = "not_all_scope"
    UPWARD = "upward"  # at least n
    DOWNWARD = "downward"  # at most n, few
    NON_MONOTONE = "non_monotone"  # exactly n; the restrictor of "most"


RELATIONS = tuple(Relation)
EQ, FWD, REV, NEG, ALT, COV, IND = RELATIONS

Row = Mapping[Relation, Relation]
JoinTable = Mapping[Relation, Row]


def _row(*cells: Relation) -> dict[Relation, Relation]:
    return dict(zip(RELATIONS, cells, strict=True))


VERDICT: Mapping[Relation, Label] = {
    EQ: Label.ENTAILMENT,
    FWD: Label.ENTAILMENT,
    REV: Label.NEUTRAL,
    NEG: Label.CONTRADICTION,
    ALT: Label.CONTRADICTION,
    COV: Label.NEUTRAL,
    IND: Label.NEUTRAL,
}

CONVERSE: Row = _row(EQ, REV, FWD, NEG, ALT, COV, IND)

# The paper's Table 3. A cell that allows several outcomes is independence.
SOUND_JOIN: JoinTable = {
    EQ: _row(EQ, FWD, REV, NEG, ALT, COV, IND),
    FWD: _row(FWD, FWD, IND, ALT, ALT, IND, IND),
    REV: _row(REV, IND, REV, COV, IND, COV, IND),
    NEG: _row(NEG, COV, ALT, EQ, REV, FWD, IND),
    ALT: _row(ALT, IND, ALT, FWD, IND, FWD, IND),
    COV: _row(COV, COV, IND, REV, REV, IND, IND),
    IND: _row(IND, IND, IND, IND, IND, IND, IND),
}

# The table in the authors' code. It is unsound, but suits SNLI, where both sentences describe one
# scene.
ONE_SCENE_JOIN: JoinTable = {
    **SOUND_JOIN,
    REV: {**SOUND_JOIN[REV], ALT: ALT},
    ALT: {**SOUND_JOIN[ALT], FWD: ALT, ALT: ALT},
}

JOIN_TABLES: Mapping[str, JoinTable] = {"sound": SOUND_JOIN, "one_scene": ONE_SCENE_JOIN}

# The paper's Table 2, extended.
PROJECTION: Mapping[Context, Row] = {
    Context.NOT: _row(EQ, REV, FWD, NEG, COV, ALT, IND),
    Context.SOME: _row(EQ, FWD, REV, COV, IND, COV, IND),
    Context.NO: _row(EQ, REV, FWD, ALT, IND, ALT, IND),
    Context.ALL_SCOPE: _row(EQ, FWD, REV, ALT, ALT, IND, IND),
    Context.NOT_ALL_SCOPE: _row(EQ, REV, FWD, COV, COV, IND, IND),
    Context.UPWARD: _row(EQ, FWD, REV, IND, IND, IND, IND),
    Context.DOWNWARD: _row(EQ, REV, FWD, IND, IND, IND, IND),
    Context.NON_MONOTONE: _row(EQ, IND, IND, IND, IND, IND, IND),
}


def join(state: Relation, relation: Relation, table: JoinTable = SOUND_JOIN) -> Relation:
    return table[state][relation]


def project(relation: Relation, contexts: Iterable[Context]) -> Relation:
    """Project a local relation up to the sentence. `contexts` has the innermost first."""
    for context in contexts:
        relation = PROJECTION[context][relation]
    return relation


def polarity(contexts: Iterable[Context]) -> Polarity:
    return {FWD: Polarity.UP, REV: Polarity.DOWN}.get(project(FWD, contexts), Polarity.FLAT)


def compose(projected: Sequence[Relation], table: JoinTable = SOUND_JOIN) -> list[Relation]:
    """The state after each step, starting from equivalence."""
    states, state = [], EQ
    for relation in projected:
        state = table[state][relation]
        states.append(state)
    return states
