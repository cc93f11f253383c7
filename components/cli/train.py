"""`epr train`."""

from pathlib import Path
from typing import Annotated

from typer import Option

from .options import AnyReading, PairsFile, Pipeline, TwoWay


def train(
    file: PairsFile,
    output: Annotated[
        Path, Option("--output", "-o", metavar="DIR", help="The folder for the new pipeline.")
    ],
    overwrite: Annotated[
        bool, Option("--overwrite", help="Replace the pipeline in DIR, once the new one is done.")
    ] = False,
    dev_share: Annotated[
        float,
        Option("--dev-share", metavar="X", min=0.01, max=0.5, help="The share of rows held out."),
    ] = 0.2,
    epochs: Annotated[
        int, Option("--epochs", metavar="N", min=1, help="Passes over the rows.")
    ] = 8,
    seed: Annotated[
        int, Option("--seed", metavar="N", min=0, max=4000, help="For the split and the training.")
    ] = 0,
    two_way: TwoWay = False,
    *,
    reading: AnyReading,
    pipeline: Pipeline,
) -> None:
    """Adapt the pipeline to your own labelled pairs, or `epr check` to labelled answers.

    Rows are held out to score it before and after. If training makes it worse on those, DIR gets
    the pipeline as it was. With --encoder, it trains a new head for that model. Repeat a stopped
    command to resume it.
    """
    from ..display.console import note
    from ..files.answer_file import holds_answers, open_answers
    from ..files.output import check_pipeline_folder
    from ..files.pair_file import open_pairs
    from ..jobs.labelled_rows import LabelledRows

    check_pipeline_folder(output, overwrite=overwrite)
    if holds_answers(file, reading):
        from ..jobs.own_judge import train_judge

        with open_answers(file, reading, labelled=True) as answers:
            note(answers.describe())
            nlp = pipeline.for_claims().load(task=None)
            train_judge(
                nlp, answers, output, dev_share=dev_share, epochs=epochs, seed=seed
            ).finish()
        return
    with open_pairs(file, reading) as pairs:
        rows = LabelledRows(pairs, two_way=two_way)
        from ..jobs.own_pipeline import run_training

        nlp = pipeline.load()
        run_training(nlp, rows, output, dev_share=dev_share, epochs=epochs, seed=seed).finish()
