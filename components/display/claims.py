"""Checked claims beside their source, each linked to its evidence."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from markupsafe import Markup

from ..doc.records.explanation import Explanation
from ..logic.labels import Label
from . import account
from .account import Record
from .markup import fill
from .text import Piece, cut


@dataclass(frozen=True, slots=True)
class _Cited:
    claim: int
    place: int
    span: Record


def claim_marks(record: Record) -> list[tuple[str, Label | None]]:
    """The whole claim in pieces, with a label on those that are contradicted or unsupported."""
    ranges = {key: (span["start"], span["end"]) for key, span in enumerate(record["unsupported"])}
    pieces = cut(record["hypothesis"], ranges)
    return [(piece.text, Label(record["label"]) if piece.keys else None) for piece in pieces]


def render_check(answer: Record, *, page: bool = True, prefix: str = "") -> str:
    """Self-contained HTML for a report's record, beside its `source` if it has that.

    `prefix` keeps the anchors apart from those of other reports on one page.
    """
    claims = answer["claims"]
    counts = Counter("skipped" if claim.get("skipped") else claim["label"] for claim in claims)
    return str(
        fill(
            "check.html",
            answer=answer,
            cards=claim_cards(answer, prefix if "source" in answer else None),
            passages=list(_passages(answer)),
            roles={str(name): role for name, role in answer.get("roles", {}).items()},
            counts=counts,
            most_links=max((len(claim["links"]) for claim in claims), default=0),
            account=account,
            page=page,
            prefix=prefix,
        )
    )


def claim_cards(answer: Record, prefix: str | None, *, brief: bool = False) -> Markup:
    """Without a `prefix` they have no anchors. `brief` draws the links of faulty claims alone."""
    return fill(
        "claim_cards.html",
        answer=answer,
        explain=Explanation.from_dict,
        claim_marks=claim_marks,
        account=account,
        prefix=prefix,
        brief=brief,
    )


def _passages(answer: Record) -> Iterator[tuple[Any, list[tuple[Piece, list[_Cited]]]]]:
    """Each one's id, and its text in pieces with the evidence that covers them."""
    source = answer.get("source", {})
    cited: dict[str, list[_Cited]] = {}
    for number, claim in enumerate(answer["claims"], 1):
        for place, span in enumerate(claim["evidence"], 1):
            # JSON turns a dict's integer keys into strings.
            cited.setdefault(str(span.get("passage")), []).append(_Cited(number, place, span))
    for name, text in ({None: source} if isinstance(source, str) else source).items():
        own = cited.get(str(name), [])
        ranges = {key: (each.span["start"], each.span["end"]) for key, each in enumerate(own)}
        yield name, [(piece, [own[key] for key in piece.keys]) for piece in cut(text, ranges)]
