"""Options that several commands share. Nothing here imports spaCy until a pipeline is loaded."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from enum import StrEnum
from functools import partial
from importlib.metadata import version
from importlib.util import find_spec
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

from typer import Argument, Option

from .. import EprError, InputError
from ..files.rows import ReadOptions
from .option_groups import Group

if TYPE_CHECKING:
    from ..jobs.result_files import Judge
    from ..pipeline.language import TupleEnglish

LOOPBACK = "127.0.0.1"


class ReasonerChoice(StrEnum):
    AUTO = "auto"
    EPR = "epr"
    NATLOG = "natlog"


@dataclass(frozen=True)
class PipelineOptions:
    """The options that choose and set up a pipeline. None keeps the pipeline's own setting."""

    model: Annotated[
        Path | None,
        Option("--model", metavar="NAME", help="small, base, large, or a folder or package."),
    ] = None
    encoder: Annotated[
        str | None,
        Option("--encoder", metavar="NAME", help="Any NLI classifier: a hub name or a folder."),
    ] = None
    reasoner: Annotated[
        ReasonerChoice | None,
        Option("--reasoner", help="Phrase links (epr), a proof (natlog), or whichever suits."),
    ] = None
    strict: Annotated[
        bool | None,
        Option("--strict/--no-strict", help="Sentences about unrelated things are neutral."),
    ] = None
    tuned: Annotated[
        bool | None,
        Option("--tuned/--no-tuned", help="--no-tuned runs the encoder in float32, more slowly."),
    ] = None
    verify: Annotated[
        bool | None,
        Option("--verify/--no-verify", help="Test each reason by repairing the pair."),
    ] = None

    def load(self, task: str | None = "pairs") -> "TupleEnglish":
        from ..pipeline.loading import load

        reasoner = self.reasoner.value if self.reasoner else None
        return load(
            self.model,
            task=task,
            encoder=self.encoder,
            reasoner=reasoner,
            strict=self.strict,
            tuned=self.tuned,
            verify=self.verify,
        )

    def for_one_pair(self) -> "PipelineOptions":
        """Where someone reads each reason, it is verified unless they say otherwise."""
        return replace(self, verify=self.verify is not False)

    def for_claims(self) -> "PipelineOptions":
        """A claim head is trained on the pipeline that `check` starts with."""
        from ..pipeline.loading import DEFAULT_FOR_CLAIMS

        return self if self.model or self.encoder else replace(self, model=DEFAULT_FOR_CLAIMS)

    def for_rules(self) -> "TupleEnglish | None":
        """None leaves it to the task, which loads its default only if it has something to read."""
        return None if self == PipelineOptions() else self.for_claims().load()

    def make_answer_judge(self, threshold: float | None = None) -> "Judge":
        from ..tasks.check import judge_answers

        return partial(judge_answers, self.load("check"), threshold)

    def make_judge(self) -> "Judge":
        from ..pipeline.judging import judge

        return partial(judge, self.load())

    def with_absolute_paths(self) -> "PipelineOptions":
        """For a process with another working directory. A name that is no path stays a name."""
        model, encoder = self.model, self.encoder
        return replace(
            self,
            model=model.resolve() if model and (model / "config.cfg").exists() else model,
            encoder=str(Path(encoder).resolve()) if encoder and Path(encoder).is_dir() else encoder,
        )

    def run_settings(self, command: str, *options: str | None) -> dict[str, Any]:
        """What must not change between a run and its resumption."""
        from ..models.encoders.hub import last_saved

        encoder = {"encoder": [self.encoder, last_saved(self.encoder)]} if self.encoder else {}
        saved = self.model and self.model / "meta.json"
        trained = saved.stat().st_mtime_ns if saved and saved.exists() else None
        return {
            "command": command,
            "release": version("spacy-epr"),
            "model": self.model and [str(self.model.resolve()), trained],
            "options": (self.reasoner, self.strict, self.tuned, *options),
            **encoder,
            **({} if self.verify is None else {"verify": self.verify}),
        }


@dataclass(frozen=True)
class ClusterOptions:
    ray: Annotated[
        str | None,
        Option("--ray", metavar="ADDRESS", help="Run on a Ray cluster: HOST:PORT, or auto."),
    ] = None
    ray_workers: Annotated[
        int | None,
        Option("--ray-workers", metavar="N", min=1, help="Default: as many as the cluster holds."),
    ] = None

    def __post_init__(self) -> None:
        if self.ray_workers and self.ray is None:
            raise InputError("--ray-workers needs --ray ADDRESS")

    def judge_maker(
        self, make: Callable[[PipelineOptions], "Judge"], pipeline: PipelineOptions, block_rows: int
    ) -> Callable[[], "Judge"]:
        """What makes a judge here, or on the cluster."""
        if self.ray is None:
            return partial(make, pipeline)
        from ..jobs.cluster import cluster_judge

        in_worker = partial(make, pipeline.with_absolute_paths())
        return partial(cluster_judge, self.ray, in_worker, self.ray_workers, block_rows)


Encoding = Annotated[str, Option("--encoding", metavar="NAME", help="The file's text encoding.")]


def _read_options(
    premise_column: Annotated[
        str | None, Option("--premise-column", metavar="NAME", help="The column of premises.")
    ] = None,
    hypothesis_column: Annotated[
        str | None, Option("--hypothesis-column", metavar="NAME", help="The column of hypotheses.")
    ] = None,
    source_column: Annotated[
        str | None, Option("--source-column", metavar="NAME", help="The column of sources.")
    ] = None,
    answer_column: Annotated[
        str | None, Option("--answer-column", metavar="NAME", help="The column of answers.")
    ] = None,
    question_column: Annotated[
        str | None, Option("--question-column", metavar="NAME", help="The column of questions.")
    ] = None,
    label_column: Annotated[
        str | None, Option("--label-column", metavar="NAME", help="The column of labels.")
    ] = None,
    labels: Annotated[
        str | None,
        Option(
            "--labels",
            metavar="NAMES",
            help="What the labels mean: entailment,neutral,contradiction for 0, 1 and 2, "
            "or yes=entailment,no=not_entailment.",
        ),
    ] = None,
    encoding: Encoding = "utf-8",
    sheet: Annotated[
        str | None, Option("--sheet", metavar="NAME", help="The worksheet, if several hold rows.")
    ] = None,
) -> ReadOptions:
    of_pairs = premise_column, hypothesis_column, label_column, labels, encoding, sheet
    return ReadOptions(*of_pairs, source_column, answer_column, question_column)


Pipeline = Annotated[PipelineOptions, Group(PipelineOptions)]
Cluster = Annotated[ClusterOptions, Group(ClusterOptions)]
_OF_PAIRS = ("premise_column", "hypothesis_column", "label_column", "labels")
_OF_ANSWERS = ("source_column", "answer_column", "question_column")
AnyReading = Annotated[ReadOptions, Group(_read_options)]
AnswerReading = Annotated[ReadOptions, Group(_read_options, without=_OF_PAIRS)]
Reading = Annotated[ReadOptions, Group(_read_options, without=_OF_ANSWERS)]

PairsFile = Annotated[
    Path,
    Argument(
        metavar="FILE",
        help="CSV, TSV, JSON Lines, a JSON array, Parquet or xlsx. - is standard input.",
    ),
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
Host = Annotated[str, Option("--host", metavar="ADDRESS", help="The address to listen on.")]
Port = Annotated[int, Option("--port", min=0, max=65535, metavar="N", help="0 takes a free one.")]
AllowHost = Annotated[
    list[str] | None,
    Option("--allow-host", metavar="NAME", help="Another name that browsers reach it by."),
]


def require_web_extra() -> None:
    if not (find_spec("fastapi") and find_spec("uvicorn")):
        raise EprError("this command needs the web extra: pip install 'spacy-epr[web]'")
