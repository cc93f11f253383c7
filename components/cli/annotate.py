"""`epr annotate`."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Argument, Option

from .. import InputError
from ..display.console import counted, note
from .options import (
    LOOPBACK,
    AllowHost,
    Host,
    Pipeline,
    Port,
    Reading,
    ReasonerChoice,
    require_web_extra,
)

if TYPE_CHECKING:
    from ..web.store import Store
    from ..web.tasks import Task


def annotate(
    file: Annotated[
        Path, Argument(metavar="FILE", help="A file of pairs, or `epr audit`'s JSON Lines result.")
    ],
    database: Annotated[
        Path | None,
        Option("--database", metavar="PATH", help="Where work is kept. [default: FILE.sqlite]"),
    ] = None,
    suggest: Annotated[
        bool, Option("--suggest", help="Offer the model's links. Exports record their use.")
    ] = False,
    original: Annotated[
        Path | None,
        Option("--original", metavar="FILE", help="The audited file, if the audit cannot find it."),
    ] = None,
    export: Annotated[
        Path | None, Option("--export", metavar="OUT", help="Write the work so far, and exit.")
    ] = None,
    form: Annotated[
        str | None,
        Option(
            "--format",
            metavar="NAME",
            help="offsets or authors; for a review, original, decisions, csv or jsonl.",
        ),
    ] = None,
    annotator: Annotated[
        str | None, Option("--annotator", metavar="NAME", help="Export only this person's work.")
    ] = None,
    port: Port = 8001,
    host: Host = LOOPBACK,
    allow_host: AllowHost = None,
    *,
    reading: Reading,
    pipeline: Pipeline,
) -> None:
    """Annotate phrases in the browser, or review the labels that an audit suspects."""
    require_web_extra()
    from ..files.output import check_output
    from ..reading.input_file import STANDARD_INPUT
    from ..web.annotator import create_annotator
    from ..web.opening import open_task
    from ..web.phrase_task import PhraseTask
    from ..web.server import Listener, run

    if export is None and (form or annotator):
        raise InputError("--format and --annotator go with --export")
    if database is None and str(file) == STANDARD_INPUT:
        raise InputError("pairs from standard input need a --database to keep the work in")
    task = open_task(file, reading, original)
    if suggest and not isinstance(task, PhraseTask):
        raise InputError(
            "--suggest is for phrase annotation: a review already shows the model's view"
        )
    if task.notice:
        note(task.notice)
    database = database or file.with_name(f"{file.name}.sqlite")
    inputs = [file, *task.inputs]

    if export is not None:
        if not database.exists():
            raise InputError(f"there is no work to export: {database} does not exist")
        store = _open_store(database, file, task)
        _export(task, store, export, form, annotator, [database, *inputs])
        return

    check_output(database, *inputs)
    listener = Listener(host, port, allow_host or ())
    with listener.socket:
        store = _open_store(database, file, task)
        pipeline = replace(pipeline, reasoner=pipeline.reasoner or ReasonerChoice.EPR)
        nlp = pipeline.load() if suggest else None
        note(f"{counted(len(task.rows), 'pair')}. Work is saved in {database}.")
        run(create_annotator(task, store, listener.hosts, title=file.name, nlp=nlp), listener)


def _open_store(database: Path, file: Path, task: "Task") -> "Store":
    from ..web.store import Store

    store = Store(database, file.name, task)
    if store.set_aside:
        aside = (
            f"Set aside: {counted(store.set_aside, 'answer')} on pairs that have changed or left "
            f"{file.name}. Put a pair back as it was, and its answers return."
        )
        note(aside)
        task.notice = f"{task.notice} {aside}".strip()
    return store


def _export(
    task: "Task",
    store: "Store",
    out: Path,
    name: str | None,
    annotator: str | None,
    inputs: Sequence[Path],
) -> None:
    from ..files.output import check_output, replacing
    from ..reading.input_file import split_name
    from ..web.annotator import annotator_name
    from ..web.tasks import ExportFormat

    check_output(out, *inputs)
    form = task.export_format(name, out.name)
    outputs = {out: form}
    if form is ExportFormat.ORIGINAL:
        beside = out.with_name(f"{split_name(out.name)[0]}.decisions.csv")
        check_output(beside, *inputs)
        outputs[beside] = ExportFormat.DECISIONS
    annotator = annotator and annotator_name(annotator)
    work = store.answered(annotator)
    # With no work left, an export may still take back what an earlier one wrote.
    if not work and (annotator or not store.exported_labels()):
        names = ", ".join(store.annotators()) or "none"
        whose = f" by {annotator}" if annotator else ""
        raise InputError(f"there is no work{whose} to export. Annotators so far: {names}")
    for path, each in outputs.items():
        content, notice = task.export(each, store, annotator)
        with replacing(path) as stream:
            stream.buffer.write(content)
    if notice:
        note(notice)
    note(f"Wrote {' and '.join(map(str, outputs))}, from {counted(len(work), 'answer')}.")
    if own := task.formats.get(ExportFormat.ORIGINAL):
        if name is None and form is not ExportFormat.ORIGINAL:
            note(f"For {task.name} itself with only its labels changed, add --format original.")
        elif form is ExportFormat.ORIGINAL and not out.name.lower().endswith(own.ending.lower()):
            note(f"Despite its name, {out} is a {own.ending} file, as {task.name} is.")
