"""Phrase annotation, as in section 4.1 of the thesis."""

import json
import re
import unicodedata
from collections.abc import Iterator, Mapping, Sequence
from typing import Annotated, Any

from pydantic import BaseModel, Field, TypeAdapter

from .. import InputError
from ..display.wording import Look
from ..doc.pair import SIDE_NAMES
from ..doc.records.explanation import Explanation
from ..doc.records.parts import Phrase
from ..files.phrase_annotations import OFFSET_FORMAT, PHRASE_SEPARATOR
from ..files.rows import Row
from ..logic.labels import Label
from ..scoring.phrase_scores import Category, category_of
from .store import Store
from .tasks import Export, Exported, ExportFormat, Task

MAX_LINKS = 500


class _Range(BaseModel):
    start: int
    end: int


class _Link(BaseModel):
    premise: _Range | None
    hypothesis: _Range | None
    label: Look


_LINKS: TypeAdapter[list[_Link]] = TypeAdapter(Annotated[list[_Link], Field(max_length=MAX_LINKS)])
_FORMATS = {
    ExportFormat.OFFSETS: Export("With character offsets", "offsets", ".jsonl"),
    ExportFormat.AUTHORS: Export("In the thesis authors’ format", "authors", ".jsonl"),
}


class PhraseTask(Task):
    page = "phrases.html"

    def __init__(self, rows: Sequence[Row], name: str, notice: str = "") -> None:
        super().__init__(rows, name, _FORMATS, notice)
        self._rows = {row.number: row for row in rows}

    def show(self, row: Row) -> dict[str, Any]:
        """The row's own label is withheld, so that it cannot steer the annotator."""
        sides = zip(SIDE_NAMES, (row.premise, row.hypothesis), strict=True)
        return {name: [word.to_dict() for word in words(text)] for name, text in sides}

    def checked_answer(self, row: Row, answer: Any) -> Any:
        links = []
        for link in _LINKS.validate_python(answer):
            phrases = (link.premise is not None) + (link.hypothesis is not None)
            if link.label is Look.UNALIGNED and phrases != 1:
                raise InputError("an unaligned link has a phrase in exactly one sentence")
            if link.label is not Look.UNALIGNED and phrases != 2:
                raise InputError(f"a link labelled {link.label} needs a phrase in each sentence")
            stored = {
                "premise": _phrase(row.premise, link.premise, "premise"),
                "hypothesis": _phrase(row.hypothesis, link.hypothesis, "hypothesis"),
                "label": link.label.value,
            }
            if stored not in links:
                links.append(stored)
        return links or None

    def shows_row(self, row: int, answer: Any) -> bool:
        """True if all the answer's phrases stand at their offsets in this row."""
        if not (isinstance(answer, list) and row in self._rows):
            return False
        return all(
            text[phrase["start"] : phrase["end"]] == phrase["text"]
            for link in answer
            for side, text in zip(SIDE_NAMES, self._rows[row].inputs, strict=True)
            if (phrase := link[side])
        )

    def export(self, form: ExportFormat, store: Store, annotator: str | None) -> Exported:
        snli_ids = _snli_ids(self.rows)
        lines = []
        for number, work in enumerate(store.answered(annotator), 1):
            row = self._rows[work.row]
            record = {
                "annotator": work.annotator,
                "row": row.number,
                "premise": row.premise,
                "hypothesis": row.hypothesis,
                "suggestions_used": work.suggestions_used,
            }
            if form is ExportFormat.OFFSETS:
                record = {"format": OFFSET_FORMAT, **record, "links": work.answer}
            else:
                place = {"id": number, "page_no": str(row.number), "snli_id": snli_ids[row.number]}
                record = {**place, **_authors_fields(work.answer), **record}
            lines.append(json.dumps(record) + "\n")
        return Exported("".join(lines).encode())


def words(text: str) -> Iterator[Phrase]:
    """What can be selected: each run of non-space, with the punctuation at its ends set apart."""
    for run in re.finditer(r"\S+", text):
        inner = [i for i in range(*run.span()) if unicodedata.category(text[i])[0] != "P"]
        start, end = (inner[0], inner[-1] + 1) if inner else run.span()
        for a, b in ((run.start(), start), (start, end), (end, run.end())):
            if a < b:
                yield Phrase(a, b, text[a:b])


def suggested_links(explanation: Explanation) -> list[dict[str, Any]]:
    return [
        {
            "premise": link.premise and link.premise.to_dict(),
            "hypothesis": link.hypothesis and link.hypothesis.to_dict(),
            "label": link.label if link.premise and link.hypothesis else Look.UNALIGNED,
        }
        for link in explanation.links
    ]


def _phrase(text: str, span: _Range | None, side: str) -> dict[str, Any] | None:
    if span is None:
        return None
    if not 0 <= span.start < span.end <= len(text) or text[span.start : span.end].isspace():
        raise InputError(f"characters {span.start} to {span.end} are not a phrase of the {side}")
    return Phrase(span.start, span.end, text[span.start : span.end]).to_dict()


def _authors_fields(links: Sequence[Mapping[str, Any]]) -> dict[str, str]:
    phrases: dict[Category, list[str]] = {category: [] for category in Category}
    for link in links:
        label = None if link["label"] == Look.UNALIGNED else Label(link["label"])
        for side in SIDE_NAMES:
            if link[side]:
                phrases[category_of(label, side == "premise")].append(link[side]["text"])
    return {
        category.value: " ".join(text + PHRASE_SEPARATOR for text in texts)
        for category, texts in phrases.items()
    }


def _snli_ids(rows: Sequence[Row]) -> dict[int, str]:
    """The authors count from 0 over the rows that are left after dropping those labelled "-"."""
    ids, dropped = {}, 0
    for row in rows:
        is_dropped = row.meta.get("gold_label") == "-"
        ids[row.number] = str(
            row.meta.get("snli_id", "" if is_dropped else row.number - 1 - dropped)
        )
        dropped += is_dropped
    return ids
