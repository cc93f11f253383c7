"""`epr audit`."""

from functools import partial

from .options import (
    Encoding,
    HypothesisColumn,
    LabelColumn,
    LabelNames,
    Model,
    PairsFile,
    PremiseColumn,
    ReasonerOption,
    ResultFile,
    Resume,
    Sheet,
    Strict,
    Tuned,
    TwoWay,
    load_pipeline,
)


def audit(
    file: PairsFile,
    output: ResultFile,
    resume: Resume = False,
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
    """Find the labels that are likely to be wrong.

    Writes every labelled row, most suspect first, with the phrases that argue against its label.
    """
    from ..files.journal import open_journal
    from ..files.reading import ReadOptions, open_pairs
    from ..pipeline.second_opinion import judge_with_encoder
    from . import results
    from .auditing import Audit
    from .console import say
    from .labelled import LabelledRows

    results.check_result_path(output, file)
    options = ReadOptions(premise_column, hypothesis_column, label_column, labels, encoding, sheet)
    settings = results.run_settings("audit", model, reasoner, strict, tuned, labels, label_column)
    with open_pairs(file, options) as pairs, open_journal(output, file, settings) as journal:
        rows = LabelledRows(pairs, two_way=two_way)
        results.fill_journal(
            journal,
            lambda: rows,
            rows.total,
            lambda: partial(judge_with_encoder, load_pipeline(model, reasoner, strict, tuned)),
            resume=resume,
        )
        ranked = Audit(rows, journal)
        results.write_results(ranked.records, output, f"Audit of {file.name}")
        ranked.say_summary()
    say(f"Wrote {output}")
    ranked.errors.finish()
