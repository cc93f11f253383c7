"""A file of results as one page that can be filtered."""

import shutil
from collections import Counter
from collections.abc import Iterable, Mapping
from tempfile import TemporaryFile
from typing import Any, TextIO

from ..logic.labels import Label
from ..records import Explanation, Reasoner
from ..scoring.gold import Gold
from ..scoring.suspicion import Finding
from .filters import Facet, Filters
from .markup import fill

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
