"""Options that several commands share. Nothing here imports spaCy until a pipeline is loaded."""

from enum import StrEnum
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Argument, Option

if TYPE_CHECKING:
    from spacy.language import Language


class ReasonerChoice(StrEnum):
    AUTO = "auto"
    EPR = "epr"
    NATLOG = "natlog"


Model = Annotated[
    Path | None,
    Option("--model", metavar="PATH", help="A trained pipeline, in place of the bundled one."),
]
ReasonerOption = Annotated[
    ReasonerChoice | None,
    Option("--reasoner", help="Phrase links (epr), a proof (natlog), or whichever suits the pair."),
]
Strict = Annotated[
    bool | None,
    Option("--strict/--no-strict", help="Sentences about unrelated things are neutral."),
]
Tuned = Annotated[
    bool | None,
    Option("--tuned/--no-tuned", help="--no-tuned runs the encoder in float32, more slowly."),
]

PairsFile = Annotated[
    Path,
    Argument(
        metavar="FILE",
        help="CSV, TSV, JSON Lines, a JSON array, Parquet or xlsx. - is standard input.",
    ),
]
PremiseColumn = Annotated[
    str | None, Option("--premise-column", metavar="NAME", help="The column of premises.")
]
HypothesisColumn = Annotated[
    str | None, Option("--hypothesis-column", metavar="NAME", help="The column of hypotheses.")
]
LabelColumn = Annotated[
    str | None, Option("--label-column", metavar="NAME", help="The column of labels.")
]
LabelNames = Annotated[
    str | None,
    Option(
        "--labels",
        metavar="NAMES",
        help="What the labels mean: entailment,neutral,contradiction for 0, 1 and 2, "
        "or yes=entailment,no=not_entailment.",
    ),
]
Encoding = Annotated[str, Option("--encoding", metavar="NAME", help="The file's text encoding.")]
Sheet = Annotated[
    str | None, Option("--sheet", metavar="NAME", help="The worksheet, if several hold pairs.")
]
ResultFile = Annotated[
    Path,
    Option("--output", "-o", metavar="OUT", help="Ends with .jsonl, .csv, .tsv or .html."),
]
Resume = Annotated[bool, Option("--resume", help="Go on from where a stopped run got to.")]
TwoWay = Annotated[
    bool,
    Option("--two-way", help="Read neutral and contradiction as one label, not_entailment."),
]


def load_pipeline(
    model: Path | None,
    reasoner: ReasonerChoice | None = None,
    strict: bool | None = None,
    tuned: bool | None = None,
) -> "Language":
    """None keeps the pipeline's own setting."""
    from ..pipeline.loading import load

    return load(model, reasoner=reasoner.value if reasoner else None, strict=strict, tuned=tuned)
