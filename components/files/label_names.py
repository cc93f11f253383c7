"""From a cell to a gold label."""

import re
from collections.abc import Mapping, Sequence
from typing import Any

from ..errors import InputError
from ..scoring.gold import Gold
from .columns import excerpt, plain_name

_SPELLINGS = {
    Gold.ENTAILMENT: "entailment entails entailed e",
    Gold.CONTRADICTION: "contradiction contradicts contradictory c",
    Gold.NEUTRAL: "neutral n",
    Gold.NOT_ENTAILMENT: "notentailment nonentailment noentailment notentailed notentails",
    # "hidden" is in MNLI's test files. A word processor turns "-" into a dash.
    None: "none null nan na n/a hidden – —",
}
_BY_NAME = {name: gold for gold, names in _SPELLINGS.items() for name in names.split()}
_INTEGER = re.compile(r"(-?\d{1,9})(?:\.0*)?")  # pandas writes 1.0 where a column has a gap.
_VOTE_LISTS = ("annotatorlabels", "votes")
_VOTE_COLUMN = re.compile(r"(label|annotator|vote|rater)\d+")
_CHOICES = ", ".join(Gold)

LabelNames = Mapping[str, Gold | None]


class UnnamedLabelError(InputError):
    """Corpora number their labels differently, so one such label spoils the whole file."""


def label_names(option: str | None, class_names: Sequence[str]) -> LabelNames:
    """What each value means, by --labels ("A,B,C" or "yes=A,no=B") or else the file's metadata."""
    names: dict[str, Gold | None] = {"": None, "-1": None, **_BY_NAME}
    if option is None:
        known = {str(number): _key(name) for number, name in enumerate(class_names)}
        return names | {number: names[key] for number, key in known.items() if key in names}
    given = {}
    for number, item in enumerate(option.split(",")):
        value, _, name = item.rpartition("=")
        if not name.strip() or _key(name) not in names:
            raise InputError(f"--labels: {excerpt(name)} is not one of {_CHOICES} or -")
        given[_key(value) if value else str(number)] = names[_key(name)]
    return names | given


def parse_label(value: Any, names: LabelNames) -> Gold | None:
    """None means unlabelled."""
    text = "" if value is None else str(value)
    key = _key(text)
    if key in names:
        return names[key]
    # Once some numbers have names, another number is a slip in one row.
    if _INTEGER.fullmatch(key) and not any(name.isdigit() for name in names):
        raise UnnamedLabelError(
            f"the label {key} is a number, and corpora number their labels differently. Name them "
            "in order from 0, as in --labels entailment,neutral,contradiction"
        )
    raise InputError(
        f"the label {excerpt(text)} is not one of {_CHOICES} or -. "
        "Give other names a meaning as in --labels yes=entailment,no=not_entailment"
    )


def read_votes(meta: Mapping[str, Any], names: LabelNames, label_column: str | None) -> list[Gold]:
    """Annotators' own labels: a list in one cell, or a column for each annotator."""
    lists, singles = [], []
    for column, value in meta.items():
        if plain_name(column) in _VOTE_LISTS:
            lists += re.findall(r"[\w.-]+", str(value))
        elif column != label_column and _VOTE_COLUMN.fullmatch(plain_name(column)):
            singles.append(str(value))
    votes = (names.get(_key(text)) for text in lists or singles)
    return [vote for vote in votes if vote is not None]


def _key(text: str) -> str:
    number = _INTEGER.fullmatch(text.strip())
    return str(int(number[1])) if number else plain_name(text)
