"""A file of results as one page that can be filtered by verdict."""

import shutil
from collections import Counter
from collections.abc import Iterable, Mapping
from tempfile import TemporaryFile
from typing import Any, TextIO

from ..records import Explanation
from .markup import fill

# A browser lays out nothing inside a closed row, which is what keeps a long page quick.
OPEN_ROWS = 10
PAGE_END = "</div></main></body></html>\n"


def write_report(
    records: Iterable[Mapping[str, Any]], out: TextIO, *, title: str = "Predictions"
) -> None:
    """Write result-file records, error rows included, to a UTF-8 stream in flat memory."""
    counts: Counter[str] = Counter()
    most_links = 0
    # The heading needs the counts, so the rows wait on disk.
    with TemporaryFile("w+", encoding="utf-8", newline="") as rows:
        for number, record in enumerate(records, 1):
            explanation = None if "error" in record else Explanation.from_dict(record)
            counts[explanation.label if explanation else "error"] += 1
            most_links = max(most_links, len(explanation.links) if explanation else 0)
            rows.write(
                fill(
                    "report_row.html",
                    record=record,
                    explanation=explanation,
                    row=record.get("row", number),
                    is_open=number <= OPEN_ROWS,
                )
            )
        out.write(
            fill("report_start.html", title=title, counts=counts, most_links=most_links, claims={})
        )
        rows.seek(0)
        shutil.copyfileobj(rows, out)
    out.write(PAGE_END)
