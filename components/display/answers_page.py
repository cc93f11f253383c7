"""A file of checked answers as one page, the worst first."""

import json
from collections import Counter
from collections.abc import Iterable
from tempfile import TemporaryFile
from typing import TextIO

from ..logic.labels import Label
from . import account
from .account import Record
from .claims import claim_cards
from .markup import fill
from .results_page import OPEN_ROWS, PAGE_END
from .wording import CLAIM_VERDICTS

_NAMES = {label: CLAIM_VERDICTS[label] for label in (Label.NEUTRAL, Label.ENTAILMENT)}


def write_answers(records: Iterable[Record], out: TextIO, *, title: str) -> None:
    """Rows that could not be judged come after the failures. The records wait on disk."""
    counts: Counter[str] = Counter()
    ranks, most_links = [], 0
    with TemporaryFile() as waiting:
        for record in records:
            kind = Label.ENTAILMENT if record.get("supported") else Label.NEUTRAL
            counts["error" if "error" in record else kind] += 1
            most_links = max([most_links, *(len(c["links"]) for c in record.get("claims", ()))])
            ranks.append((kind is Label.ENTAILMENT, record.get("score", 1.0), waiting.tell()))
            waiting.write(json.dumps(record).encode() + b"\n")
        out.write(
            fill(
                "report_start.html",
                title=title,
                counts=counts,
                most_links=most_links,
                claims=_NAMES,
            )
        )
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
