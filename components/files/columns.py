"""Which columns hold the sentences and the label."""

import re
from collections.abc import Iterable, Sequence
from itertools import islice

from .. import InputError
from .rows import ReadOptions

# The usual column names for each role, in order of preference. They are compared by `plain_name`.
USUAL_NAMES = {
    "premise": ("premise", "sentence1", "sentence_A", "sent1", "ori_sentence"),
    "hypothesis": ("hypothesis", "sentence2", "sentence_B", "sent2", "new_sentence"),
    "label": ("gold_label", "label", "new_label", "entailment_judgment", "entailment_label"),
    # "source" comes last, since it often only says where a row is from.
    "source": (
        *("retrieved_contexts", "retrieval_context", "contexts", "context"),
        *("document", "doc", "messages", "source"),
    ),
    "answer": ("actual_output", "response", "answer", "summary", "claim", "output", "outputs"),
    "question": ("question", "user_input", "input", "query", "inputs"),
    "verdict": ("gold_label", "label", "supported", "faithful", "hallucinated"),
    "text": (
        *("requirement", "requirement_text", "rule", "statement", "text", "clause", "policy"),
        *("requirements", "rules", "sentence", "description"),
    ),
    "id": ("id", "requirement_id", "req_id", "rule_id", "key", "ref", "identifier", "no", "#"),
}
# Fields that hold a row's other fields, in LangSmith's, MLflow's and promptfoo's files.
GROUPS = ("inputs", "outputs", "input", "output", "vars")
_GROUP = re.compile(rf"^(?:{'|'.join(GROUPS)})\.")
_MAX_LISTED = 50


def plain_name(name: str) -> str:
    return re.sub(r"[\s_\-\u200b\ufeff]+", "", name).casefold()


def matching_columns(columns: Sequence[str], role: str, chosen: str | None) -> list[str]:
    if chosen is not None and columns.count(chosen) == 1:
        return [chosen]
    for name in USUAL_NAMES[role] if chosen is None else (chosen,):
        exact = [column for column in columns if plain_name(column) == plain_name(name)]
        inner = [x for x in columns if _GROUP.sub("", plain_name(x)) == plain_name(name)]
        if inner or exact:
            return exact or inner
    return []


def has_sentences(columns: Sequence[str], options: ReadOptions) -> bool:
    chosen = {"premise": options.premise_column, "hypothesis": options.hypothesis_column}
    if options.holds_rules:
        chosen = {"text": options.text_column}
    elif options.holds_answers:
        chosen = {"source": options.source_column, "answer": options.answer_column}
        if matching_columns(columns, "", "messages"):
            del chosen["answer"]  # A conversation ends in its answer.
    return all(matching_columns(columns, role, name) for role, name in chosen.items())


def breakdown_column(others: Sequence[str], name: str, file_name: str) -> str:
    found = matching_columns(others, "", name)
    if not found:
        raise InputError(
            f"--by: {file_name} has no column {name!r}. "
            f"Besides the sentences, it has {listed(others)}."
        )
    return found[0]


def find_column(columns: Sequence[str], role: str, chosen: str | None, file_name: str) -> str:
    found = matching_columns(columns, role, chosen)
    if len(found) == 1:
        return found[0]
    if found:
        problem = f"has more than one {role} column ({listed(found)})"
    else:
        problem = f"has no {role} column" if chosen is None else f"has no column {chosen!r}"
    raise InputError(
        f"{file_name} {problem}. Its columns are {listed(columns)}. "
        f"Name the right one with --{role}-column."
    )


def listed(names: Iterable[str]) -> str:
    """List names for a message, cut short since a file with no header has whole sentences there."""
    shown = [excerpt(name) for name in islice(names, _MAX_LISTED + 1)]
    return ", ".join(shown[:_MAX_LISTED] + ["…"] * (len(shown) > _MAX_LISTED))


def excerpt(text: str, length: int = 60) -> str:
    return repr(text if len(text) <= length else text[:length] + "…")
