"""What a proof has to work through: the edits between two sentences, and orders to make them in."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import Enum, auto
from typing import Self

from .relations import Context, Relation

Contexts = tuple[Context, ...]


class Trait(Enum):
    """What a plan's edits change, and where. The gate's weights depend on this order."""

    OPERATOR = auto()
    QUANTITY = auto()
    MODIFIER = auto()
    WORDS = auto()
    OR = auto()
    AND = auto()
    QUANTIFIER = auto()
    ADVERB = auto()
    MODAL = auto()
    CONDITION = auto()
    EMBEDDED = auto()
    TALK = auto()


@dataclass(frozen=True, slots=True)
class Edit:
    """Two phrases to relate, as token ranges in the pair Doc. An absent side is an empty range.

    `exact` is a relation known from a table or from arithmetic, and `working` says how it was
    found. Without one the edit is open: the relation model judges it. `expected` is what grammar
    alone suggests, which a model may use as evidence.
    """

    premise: range
    hypothesis: range
    exact: Relation | None = None
    working: str | None = None
    expected: Relation | None = None


@dataclass(frozen=True, slots=True)
class Move:
    """One of a plan's edits, with the operators over it when it is made, innermost first."""

    edit: int
    contexts: Contexts


Route = tuple[Move, ...]


@dataclass(frozen=True, slots=True)
class Plan:
    """A pair's edits, and routes through them from premise to hypothesis. Training uses the first.

    Routes differ in their order, or in how finely they cut a phrase into edits.
    `can_decide` says that this pair is one for natural logic to settle.
    """

    edits: tuple[Edit, ...]
    routes: tuple[Route, ...]
    can_decide: bool = True
    traits: frozenset[Trait] = frozenset()

    @classmethod
    def in_order(cls, edits: Sequence[Edit], contexts: Sequence[Contexts]) -> Self:
        """A plan with one route, left to right."""
        return cls(tuple(edits), (tuple(Move(i, c) for i, c in enumerate(contexts)),))

    def first_route(self) -> Self:
        """The first route alone, with only the edits that it makes."""
        edits = [self.edits[move.edit] for move in self.routes[0]]
        return self.in_order(edits, [move.contexts for move in self.routes[0]])

    @property
    def open_rows(self) -> list[int]:
        return [row for row, edit in enumerate(self.edits) if edit.exact is None]
