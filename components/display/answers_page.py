"""A file of checked answers as one page, the worst first."""

import json
from collections import Counter
from collections.abc import Iterable
from tempfile import TemporaryFile
from typing import TextIO

from ..logic.labels import Label
from ..records import Reasoner
from . import account
from .account import Record
from .claims import claim_cards
from .filters import Facet, Filters
from .markup import fill
from .results_page import OPEN_ROWS, PAGE_END
from .wording import CLAIM_VERDICTS

_NAMES = {label.value: CLAIM_VERDICTS[label] for label in (Label.NEUTRAL, Label.ENTAILMENT)}
_FACETS = [Facet("label", "Verdict", _NAMES | {"error": "error"})]


def write_answers(records: Iterable[Record], out: TextIO, *, title: str) -> None:
    """Rows that could not be judged come after the failures. The records wait on disk."""
    counts: Counter[tuple[str | None, ...]] = Counter()
    ranks, most_links, has_proofs = [], 0, False
    with TemporaryFile() as waiting:
        for record in records:
            kind = Label.ENTAILMENT if record.get("supported") else Label.NEUTRAL
            counts[("error" if "error" in record else kind,)] += 1
            for claim in record.get("claims", ()):
                most_links = max(most_links, len(claim["links"]))
                has_proofs |= claim["reasoner"] == Reasoner.NATLOG
            ranks.append((kind is Label.ENTAILMENT, record.get("score", 1.0), waiting.tell()))
            waiting.write(json.dumps(record).encode() + b"\n")
        page = {
            "title": title,
            "kind": "answers",
            "most_links": most_links,
            "has_proofs": has_proofs,
        }
        out.write(fill("report_start.html", filters=Filters(_FACETS, counts), **page))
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
        cards=claim_cards(record, None, brief=True),
        account=account,
        is_open=is_open and not record["supported"],
    )
