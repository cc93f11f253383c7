"""From a cell to a gold label, and back to how the file writes it."""

import json
import re
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from .. import InputError
from ..logic.labels import Gold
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
_USUAL: dict[str, Gold | None] = {"": None, "-1": None, **_BY_NAME}
_INTEGER = re.compile(r"(-?\d{1,9})(?:\.0*)?")  # pandas writes 1.0 where a column has a gap.
_VOTE_LISTS = ("annotatorlabels", "votes")
_VOTE_COLUMN = re.compile(r"(label|annotator|vote|rater)\d+")
_CHOICES = ", ".join(Gold)

LabelNames = Mapping[str, Gold | None]


class UnnamedLabelError(InputError):
    """Raised for a numeric label with no name.

    It fails the whole file, since corpora number their labels differently.
    """


def label_names(option: str | None, class_names: Sequence[str]) -> LabelNames:
    """What each value means, by --labels or else the file's metadata."""
    if option is not None:
        return _USUAL | {label_key(value): gold for value, gold in named_values(option).items()}
    known = {str(number): label_key(name) for number, name in enumerate(class_names)}
    return _USUAL | {number: _USUAL[key] for number, key in known.items() if key in _USUAL}


def named_values(option: str) -> dict[str, Gold | None]:
    """The values of --labels ("A,B,C" or "yes=A,no=B") as they were typed, with their labels."""
    given = {}
    for number, item in enumerate(option.split(",")):
        value, _, name = item.rpartition("=")
        if not name.strip() or label_key(name) not in _USUAL:
            raise InputError(f"--labels: {excerpt(name)} is not one of {_CHOICES} or -")
        given[value.strip() if value else str(number)] = _USUAL[label_key(name)]
    return given


def parse_label(value: Any, names: LabelNames) -> Gold | None:
    """The gold label that a cell means, or None if the row is unlabelled."""
    key = label_key(value)
    if key in names:
        return names[key]
    # If some numbers have names, an unnamed one is only an error in this row.
    if _INTEGER.fullmatch(key) and not any(name.isdigit() for name in names):
        raise UnnamedLabelError(
            f"the label {key} is a number, and corpora number their labels differently. Name them "
            "in order from 0, as in --labels entailment,neutral,contradiction"
        )
    raise InputError(
        f"the label {excerpt(str(value))} is not one of {_CHOICES} or -. "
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
    votes = (names.get(label_key(text)) for text in lists or singles)
    return [vote for vote in votes if vote is not None]


def label_key(value: Any) -> str:
    """A key that is equal for cells that differ only in case, spacing or the type of a number."""
    text = "" if value is None else str(value)
    number = _INTEGER.fullmatch(text.strip())
    return str(int(number[1])) if number else plain_name(text)


_NUMBER = re.compile(r"(-?\d+)(\.0*)?")


def label_spellings(cells: Iterable[tuple[Gold, Any]], option: str | None) -> dict[Gold, Any]:
    """How to write each label in this file.

    `cells` are the file's, at least one, each with its label. `option` is --labels. A label is
    written as the file most often writes it. One that the file lacks takes its value from --labels,
    or else its name, in the style of the others.
    """
    names = label_names(option, ())
    counts = Counter((label, x.strip() if isinstance(x, str) else x) for label, x in cells)
    commonest = [item for item, _ in counts.most_common()]
    declared = {gold: value for value, gold in named_values(option).items()} if option else {}
    spellings = {}
    for label in Gold:
        own = [(names.get(label_key(x), label), x) for given, x in commonest if given is label]
        # In a two-way reading, neutral and contradiction both count as not_entailment, but neither
        # is a spelling of it.
        if len(dict(own)) > 1:
            own = [(meaning, cell) for meaning, cell in own if meaning is label]
        like = commonest[0][1]
        spellings[label] = own[0][1] if own else _styled(declared.get(label), label, like)
    return spellings


def _styled(declared: str | None, label: Gold, like: Any) -> Any:
    if declared is None:
        by_initial = label_key(like) in ("e", "c", "n") and label is not Gold.NOT_ENTAILMENT
        return _cased(label.value[0] if by_initial else label.value, like)
    if isinstance(like, bool) and declared.lower() in ("true", "false"):
        return declared.lower() == "true"
    if (number := _NUMBER.fullmatch(declared)) and (model := _NUMBER.fullmatch(str(like))):
        text = f"{int(number[1])}{model[2] or ''}"
        return text if isinstance(like, str) else json.loads(text)
    return _cased(declared, like) if declared.islower() else declared


def _cased(text: str, like: Any) -> str:
    model = str(like)
    return text.upper() if model.isupper() else text.capitalize() if model[:1].isupper() else text
