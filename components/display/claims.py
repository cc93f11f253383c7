"""Checked claims beside their source, each linked to its evidence."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial
from typing import Any

from markupsafe import Markup

from ..doc.records.explanation import Explanation
from ..logic.labels import Label
from ..reading.sources.json_values import is_json
from . import account
from .account import Record
from .markdown import drawn, shown
from .markup import fill
from .text import cut
from .wording import CLAIM_VERDICTS

_FAULT = Markup('<mark class="epr-{}" title="{}">{}</mark>')


@dataclass(frozen=True, slots=True)
class _Cited:
    claim: int
    place: int
    span: Record
    label: Label


def claim_marks(record: Record) -> list[tuple[str, Label | None]]:
    """The whole claim in pieces, with a label on those that are contradicted or unsupported."""
    faults = _faults(record)
    pieces = cut(record["hypothesis"], {key: place for key, (place, _) in enumerate(faults)})
    return [(piece.text, faults[piece.keys[0]][1] if piece.keys else None) for piece in pieces]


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
            passages=list(_passages(answer, prefix)),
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
        claim_html=_claim_html,
        account=account,
        prefix=prefix,
        brief=brief,
    )


def _claim_html(record: Record) -> Markup:
    faults = _faults(record)

    def draw(text: str, keys: tuple[int, ...], _: object) -> Markup:
        if not keys:
            return shown(text)
        label = faults[keys[0]][1]
        return _FAULT.format(label.value, CLAIM_VERDICTS[label], shown(text))

    ranges = {key: place for key, (place, _) in enumerate(faults)}
    return drawn(record["hypothesis"], ranges, draw, is_line=True)


def _faults(record: Record) -> list[tuple[tuple[int, int], Label]]:
    """Each has the label of the phrase that holds it, so that the two are never at odds."""
    faulty = [k for k in record["links"] if k["hypothesis"] and k["label"] != Label.ENTAILMENT]
    return [
        ((span["start"], span["end"]), Label(next(labels, record["label"])))
        for span in record["unsupported"]
        for labels in [
            (
                link["label"]
                for link in faulty
                if link["hypothesis"]["start"] < span["end"]
                and span["start"] < link["hypothesis"]["end"]
            )
        ]
    ]


def _passages(answer: Record, prefix: str) -> Iterator[tuple[Any, Markup]]:
    """Each passage's id, and its text with the evidence marked."""
    source = answer.get("source", {})
    cited: dict[str, list[_Cited]] = {}
    for number, claim in enumerate(answer["claims"], 1):
        for place, span in enumerate(claim["evidence"], 1):
            # JSON turns a dict's integer keys into strings.
            own = cited.setdefault(str(span.get("passage")), [])
            own.append(_Cited(number, place, span, Label(claim["label"])))
    for name, text in ({None: source} if isinstance(source, str) else source).items():
        own = cited.get(str(name), [])
        ranges = {key: (each.span["start"], each.span["end"]) for key, each in enumerate(own)}
        draw = partial(_evidence_html, own, prefix)
        yield name, drawn(text, ranges, draw, as_written=is_json(text))


def _evidence_html(
    cited: list[_Cited], prefix: str, text: str, keys: tuple[int, ...], opening: tuple[int, ...]
) -> Markup:
    if not keys:
        return shown(text)
    own, anchors = ([cited[key] for key in each] for each in (keys, opening))
    return fill("evidence.html", text=text, evidence=own, anchors=anchors, prefix=prefix)
