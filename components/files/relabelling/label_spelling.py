"""How a user's file writes each label: 2, say, or "NEUTRAL"."""

import json
import re
from collections import Counter
from collections.abc import Iterable
from typing import Any

from ...logic.labels import Gold
from ..label_names import label_key, label_names, named_values

_NUMBER = re.compile(r"(-?\d+)(\.0*)?")


def label_spellings(cells: Iterable[tuple[Gold, Any]], option: str | None) -> dict[Gold, Any]:
    """`cells` are the file's, at least one, each with its label. `option` is --labels.

    A label is written as the file most often writes it. One that the file lacks takes its value
    from --labels, or else its name, in the style of the others.
    """
    names = label_names(option, ())
    counts = Counter((label, x.strip() if isinstance(x, str) else x) for label, x in cells)
    commonest = [item for item, _ in counts.most_common()]
    declared = {gold: value for value, gold in named_values(option).items()} if option else {}
    spellings = {}
    for label in Gold:
        own = [(names.get(label_key(x), label), x) for given, x in commonest if given is label]
        # Read two-way, both neutral and contradiction stand for one label, and neither is it.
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
