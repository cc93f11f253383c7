"""The reader of files of answers, each with its source and perhaps its question."""

import re
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

from .. import InputError
from ..logic.labels import Gold
from ..reading.input_file import InputFile, Unreadable, open_input
from .answer_cells import answer_of, is_conversation, question_of, source_of
from .columns import excerpt, find_column, has_sentences, matching_columns, plain_name
from .grid import is_blank
from .label_names import label_names, parse_label
from .nested_columns import unnested
from .rows import ReadOptions
from .tables import json_value, open_table

# Columns for the source: where a row leaves one empty, the next serves. "source" is not among them,
# as it may only name a file.
_CONTEXTS = ("retrieved_contexts", "retrieval_context", "contexts", "context")
_LABELS = "supported=e,faithful=e,consistent=e,grounded=e,pass=e,unsupported=n,notsupported=n"
_LABELS += ",unfaithful=n,inconsistent=n,hallucinated=n,hallucination=n,fail=n"
_FLAGS = "1={0},true={0},yes={0},0={1},false={1},no={1}"
_MARKS_FAULTS = re.compile(r"(?:is|has|contains)?(?:halluc|unsupported|unfaithful|inconsistent)")


@dataclass(frozen=True, slots=True)
class AnswerRow:
    """A row of a file of answers, like `Row` for pairs. `supported` is None if unlabelled."""

    number: int
    source: Any = None
    answer: Any = None
    question: Any = None
    supported: bool | None = None
    meta: dict[str, Any] = field(default_factory=dict)
    error: str | None = None

    @property
    def inputs(self) -> tuple[Any, ...]:
        return self.source, self.answer, self.question

    @property
    def shown(self) -> dict[str, Any]:
        return {"question": self.question, "answer": self.answer}


class AnswerFile:
    """A file whose columns have been found. Each iteration reads its rows from the start."""

    def __init__(self, source: InputFile, options: ReadOptions, *, labelled: bool) -> None:
        self.name = source.name
        self._table = unnested(open_table(source, replace(options, holds_answers=True)))
        columns = self._table.columns
        chosen = _chosen_columns(columns, options)
        self.columns = {
            role: find_column(columns, role, x, self.name) for role, x in chosen.items()
        }
        contexts = [x for name in _CONTEXTS for x in matching_columns(columns, "", name)]
        self._sources = [self.columns["source"]]
        if self._sources == contexts[:1] and not options.source_column:
            self._sources = contexts
        # DeepEval, which is known by its name for the answer, joins passages with "|".
        self._is_joined = plain_name(self.columns.get("answer", "")) == "actualoutput"
        if self.columns["source"] == self.columns.get("answer"):
            raise InputError(f"source and answer are the same column, {self.columns['answer']!r}")
        self.other_columns = [x for x in columns if x not in self.columns.values()]
        self.label_column = None
        if labelled:
            label = options.label_column or next(
                iter(matching_columns(columns, "verdict", None)), None
            )
            self.label_column = find_column(columns, "label", label, self.name)
        is_reversed = _MARKS_FAULTS.match(plain_name(self.label_column or ""))
        usual = f"{_LABELS},{_FLAGS.format(*('ne' if is_reversed else 'en'))}"
        class_names = self._table.class_names.get(self.label_column or "", ())
        named = label_names(usual, ())
        by_number = {
            str(n): named[plain_name(x)]
            for n, x in enumerate(class_names)
            if plain_name(x) in named
        }
        self._names = label_names(options.labels, ()) if options.labels else {**named, **by_number}

    def describe(self) -> str:
        """A message that says which columns are read, since several may have a usual name."""
        names = {role: repr(column) for role, column in self.columns.items()}
        names["source"] = " or else ".join(map(repr, self._sources))
        return "Reading " + ", ".join(f"the {role} from {x}" for role, x in names.items()) + "."

    def __iter__(self) -> Iterator[AnswerRow]:
        for number, record in enumerate(self._table.records(), 1):
            if isinstance(record, Unreadable):
                yield AnswerRow(number, error=record.reason)
                continue
            row = AnswerRow(number)
            try:
                row = self._with_texts(number, record)
                row = replace(row, supported=self._label(row))
            except InputError as error:
                row = replace(row, error=str(error))
            yield row

    def _with_texts(self, number: int, record: Mapping[str, Any]) -> AnswerRow:
        meta = json_value(record)
        cells = {role: meta.pop(column, None) for role, column in self.columns.items()}
        for column in self._sources[1:]:
            if is_blank(cells["source"]) and not is_blank(meta.get(column)):
                cells["source"] = meta.pop(column)
        missing = [role for role, cell in cells.items() if cell is None and role != "question"]
        source = source_of(cells["source"], is_joined=self._is_joined)
        if not (missing or "answer" in cells or is_conversation(source)):
            raise InputError("the row has no answer, and its source is not a list of messages")
        return AnswerRow(
            number,
            source,
            answer_of(cells.get("answer")),
            question_of(cells.get("question")),
            meta=meta,
            error=f"the {missing[0]} is missing" if missing else None,
        )

    def _label(self, row: AnswerRow) -> bool | None:
        if self.label_column is None:
            return None
        value = row.meta.get(self.label_column)
        try:
            gold = parse_label(value, self._names)
        except InputError:
            raise InputError(
                f"the label {excerpt(str(value))} does not say whether the answer is supported. "
                "Give it a meaning as in --labels good=entailment,bad=not_entailment"
            ) from None
        return None if gold is None else gold is Gold.ENTAILMENT


@contextmanager
def open_answers(path: Path, options: ReadOptions, *, labelled: bool) -> Iterator[AnswerFile]:
    with open_input(path, options.encoding) as source:
        yield AnswerFile(source, options, labelled=labelled)


def holds_answers(path: Path, options: ReadOptions) -> bool:
    """Whether a file holds answers and not pairs. For a pipe, read only once, options must tell."""
    if options.source_column or options.answer_column or options.question_column:
        return True
    if path.is_file() and not (options.premise_column or options.hypothesis_column):
        # What is wrong with a file is for its reader to say.
        with open_input(path, options.encoding) as source, suppress(InputError):
            if not has_sentences(open_table(source, options).columns, options):
                as_answers = replace(options, holds_answers=True)
                return has_sentences(unnested(open_table(source, as_answers)).columns, as_answers)
    return False


def _chosen_columns(columns: Sequence[str], options: ReadOptions) -> dict[str, str | None]:
    """The roles to look for, each with its column if one is named."""
    chosen = {"source": options.source_column, "answer": options.answer_column}
    messages = matching_columns(columns, "", "messages")
    if messages and not (options.answer_column or matching_columns(columns, "answer", None)):
        chosen = {"source": options.source_column or messages[0]}
    if options.question_column or matching_columns(columns, "question", None):
        chosen["question"] = options.question_column
    return chosen
