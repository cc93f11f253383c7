"""A file of results, pairs or checked answers, as one page. Its filters need no script."""

import json
import shutil
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import product
from tempfile import TemporaryFile
from typing import Any, NamedTuple, TextIO

from ..doc.records.explanation import Explanation
from ..doc.records.parts import Reasoner
from ..logic.labels import Gold, Label
from ..scoring.suspicion import Finding
from . import account
from .account import Record
from .claims import claim_cards
from .markup import fill

ALL = "all"


class Facet(NamedTuple):
    """Rows carry one of `names`' keys in the attribute data-`key`."""

    key: str
    title: str
    names: Mapping[str, str]


class Filters:
    def __init__(self, facets: Sequence[Facet], rows: Counter[tuple[str | None, ...]]) -> None:
        """`rows` counts each combination of values. None is a facet that a row lacks."""
        self.facets = facets
        self.total = rows.total()
        # How many rows each combination of choices shows.
        self.shown: Counter[tuple[str, ...]] = Counter()
        for values, count in rows.items():
            for choices in product(*((ALL,) if x is None else (ALL, x) for x in values)):
                self.shown[choices] += count

    def choices(self, facet: Facet) -> Iterator[tuple[str, str, int]]:
        """Each value that some row has, with its name and its count."""
        for value, name in facet.names.items():
            if count := self.shown[tuple(value if x is facet else ALL for x in self.facets)]:
                yield value, name, count


# A browser lays out nothing inside a closed row, which is what keeps a long page quick.
OPEN_ROWS = 10
PAGE_END = "</div></main></body></html>\n"

_FACETS = [
    Facet(key, title, {value: value.replace("_", " ") for value in values})
    for key, title, values in (
        ("finding", "Finding", [*Finding]),
        ("given", "Given label", [*Gold]),
        ("label", "Model’s verdict", [*Label, "error"]),
    )
]


def write_report(
    records: Iterable[Mapping[str, Any]], out: TextIO, *, title: str = "Predictions"
) -> None:
    """Write result-file records, error rows included, to a UTF-8 stream in flat memory."""
    counts: Counter[tuple[str | None, ...]] = Counter()
    most_links, has_proofs = 0, False
    # The heading needs the counts, so the rows wait on disk.
    with TemporaryFile("w+", encoding="utf-8", newline="") as rows:
        for number, record in enumerate(records, 1):
            explanation = None if "error" in record else Explanation.from_dict(record)
            label = explanation.label if explanation else "error"
            counts[record.get("finding"), record.get("given"), label] += 1
            if explanation:
                most_links = max(most_links, len(explanation.links))
                has_proofs |= explanation.reasoner is Reasoner.NATLOG
            rows.write(
                fill(
                    "report_row.html",
                    record=record,
                    explanation=explanation,
                    row=record.get("row", number),
                    is_open=number <= OPEN_ROWS,
                )
            )
        kind = "audit" if any(given for _, given, _ in counts) else "pairs"
        page = {"title": title, "kind": kind, "most_links": most_links, "has_proofs": has_proofs}
        out.write(fill("report_start.html", filters=Filters(_FACETS, counts), **page))
        rows.seek(0)
        shutil.copyfileobj(rows, out)
    out.write(PAGE_END)


_KINDS = {
    account.NOT_SUPPORTED: Label.NEUTRAL.value,
    account.SUPPORTED: Label.ENTAILMENT.value,
    account.UNCHECKED: "unchecked",
}
_NAMES = {kind: outcome for outcome, kind in _KINDS.items()}
_ANSWER_FACETS = [Facet("label", "Verdict", _NAMES | {"error": "error"})]


def write_answers(records: Iterable[Record], out: TextIO, *, title: str) -> None:
    """Rows that could not be judged come after the failures. The records wait on disk."""
    counts: Counter[tuple[str | None, ...]] = Counter()
    ranks, most_links, has_proofs = [], 0, False
    with TemporaryFile() as waiting:
        for record in records:
            counts[("error" if "error" in record else _KINDS[account.outcome_of(record)],)] += 1
            for claim in record.get("claims", ()):
                most_links = max(most_links, len(claim["links"]))
                has_proofs |= claim["reasoner"] == Reasoner.NATLOG
            ranks.append((bool(record.get("supported")), record.get("score", 1.0), waiting.tell()))
            waiting.write(json.dumps(record).encode() + b"\n")
        page = {
            "title": title,
            "kind": "answers",
            "most_links": most_links,
            "has_proofs": has_proofs,
        }
        out.write(fill("report_start.html", filters=Filters(_ANSWER_FACETS, counts), **page))
        for number, (_, _, offset) in enumerate(sorted(ranks), 1):
            waiting.seek(offset)
            out.write(_row(json.loads(waiting.readline()), number <= OPEN_ROWS))
    out.write(PAGE_END)


def _row(record: Record, is_open: bool) -> str:
    if "error" in record:
        return fill("report_row.html", record=record, explanation=None, row=record["row"])
    return fill(
        "answer_row.html",
        record=record,
        label=_KINDS[account.outcome_of(record)],
        cards=claim_cards(record, None, brief=True),
        account=account,
        is_open=is_open and not record["supported"],
    )
