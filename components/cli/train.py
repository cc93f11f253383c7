"""`epr train`."""

from pathlib import Path
from typing import Annotated

from typer import Option

from .options import (
    Encoding,
    HypothesisColumn,
    LabelColumn,
    LabelNames,
    Model,
    PairsFile,
    PremiseColumn,
    ReasonerOption,
    Sheet,
    Strict,
    Tuned,
    TwoWay,
    load_pipeline,
)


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
        Option("--dev-share", metavar="X", min=0.01, max=0.5, help="The share of pairs held out."),
    ] = 0.2,
    epochs: Annotated[
        int, Option("--epochs", metavar="N", min=1, help="Passes over the pairs.")
    ] = 8,
    seed: Annotated[
        int, Option("--seed", metavar="N", min=0, max=4000, help="For the split and the training.")
    ] = 0,
    two_way: TwoWay = False,
    premise_column: PremiseColumn = None,
    hypothesis_column: HypothesisColumn = None,
    label_column: LabelColumn = None,
    labels: LabelNames = None,
    encoding: Encoding = "utf-8",
    sheet: Sheet = None,
    model: Model = None,
    reasoner: ReasonerOption = None,
    strict: Strict = None,
    tuned: Tuned = None,
) -> None:
    """Adapt the pipeline to your own labelled pairs.

    Pairs are held out to score it before and after. If training makes it worse on those, DIR gets
    the pipeline as it was. Repeat a stopped command to resume it.
    """
    from ..files.pipeline_folder import check_pipeline_folder
    from ..files.reading import ReadOptions, open_pairs
    from .labelled import LabelledRows

    check_pipeline_folder(output, overwrite=overwrite)
    options = ReadOptions(premise_column, hypothesis_column, label_column, labels, encoding, sheet)
    with open_pairs(file, options) as pairs:
        rows = LabelledRows(pairs, two_way=two_way)
        from .training import run_training

        nlp = load_pipeline(model, reasoner, strict, tuned)
        run_training(nlp, rows, output, dev_share=dev_share, epochs=epochs, seed=seed).finish()
