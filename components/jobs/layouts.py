"""How each kind of result is laid out in a spreadsheet and on a page."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any, NamedTuple, Protocol, TextIO

from ..display.account import account_of, faults_of
from ..display.results_page import write_answers, write_report
from ..display.wording import advice
from ..doc.records.explanation import Explanation
from ..logic.labels import Label

Record = Mapping[str, Any]


class PageWriter(Protocol):
    def __call__(self, records: Iterable[Record], out: TextIO, *, title: str) -> None: ...


class ResultLayout(NamedTuple):
    columns: Sequence[str]
    cells: Callable[[Record], Record]
    write_page: PageWriter


def _pair_cells(record: Record) -> Record:
    explanation = Explanation.from_dict(record)
    links = [_link_text(link) for link in record["links"]]
    return {
        **record,
        **{column: record["scores"][label] for column, label in _SCORE_COLUMNS.items()},
        "reason": f"{explanation.reason} {advice(explanation)}".rstrip(),
        "links": " | ".join(links),
        "against": " | ".join(links[index] for index in record.get("against", ())),
        "votes": ", ".join(f"{name} {count}" for name, count in record.get("votes", {}).items()),
        "conflicts": " ".join(map(str, record.get("conflicts", ()))),
    }


def _link_text(link: Record) -> str:
    premise, hypothesis = (
        f"[{link[side]['text']}]" if link[side] else "[]" for side in ("premise", "hypothesis")
    )
    return f"{premise} {link['label']} {hypothesis}"


def _answer_cells(record: Record) -> Record:
    return {
        **record,
        "claims": sum(not claim["skipped"] for claim in record["claims"]),
        "at_fault": " | ".join(claim["claim"] for claim in faults_of(record)),
        "account": account_of(record),
    }


_PAIR = ["row", "premise", "hypothesis"]
_SCORE_COLUMNS = {f"score_{label}": label for label in Label}
_VERDICT = ["label", *_SCORE_COLUMNS, "reasoner", "reason", "links", "error"]
_SUSPICION = ["given", "suspicion", "finding", "against", "votes", "conflicts"]
_ANSWER = ["row", "question", "answer", "supported", "score", "claims", "at_fault", "account"]

PAIRS = ResultLayout([*_PAIR, *_VERDICT], _pair_cells, write_report)
AUDIT = ResultLayout([*_PAIR, *_SUSPICION, *_VERDICT], _pair_cells, write_report)
ANSWERS = ResultLayout([*_ANSWER, "error"], _answer_cells, write_answers)
