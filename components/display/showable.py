"""The things that can be shown: judged Docs, explanations and records."""

from collections.abc import Mapping
from typing import Any

from spacy.tokens import Doc

from ..errors import InputError
from ..pair import explanation_of
from ..records import Explanation

Showable = Doc | Explanation | Mapping[str, Any]


def as_explanation(item: object) -> Explanation:
    item = getattr(item, "explanation", item)  # A claim's result has one.
    if isinstance(item, Explanation):
        return item
    if isinstance(item, Doc):
        return explanation_of(item)
    if not isinstance(item, Mapping):
        raise InputError(
            f"expected a judged Doc, an explanation or a record, got {type(item).__name__}"
        )
    if "error" in item:
        raise InputError(f"this record has no explanation to show: {item['error']}")
    try:
        return Explanation.from_dict(item)
    except KeyError as error:
        raise InputError(f"this record has no {error} field") from None
    except (TypeError, ValueError) as error:
        raise InputError(f"this record cannot be read: {error}") from None
