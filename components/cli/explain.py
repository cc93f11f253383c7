"""`epr explain`."""

import json
from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from ..display.console import note
from .options import Pipeline


def explain(
    premise: Annotated[str, Argument(metavar="PREMISE", help="What is known.")],
    hypothesis: Annotated[str, Argument(metavar="HYPOTHESIS", help="What may follow from it.")],
    as_json: Annotated[bool, Option("--json", help="Print the record as JSON.")] = False,
    html: Annotated[
        Path | None, Option("--html", metavar="FILE", help="Also write a page.")
    ] = None,
    *,
    pipeline: Pipeline,
) -> None:
    """Judge one pair and show why."""
    from ..doc.pair import check_pair
    from ..files.output import check_output, replacing

    pair = check_pair((premise, hypothesis))
    if html is not None:
        check_output(html)
    from ..pipeline.judging import judge

    [explanation] = judge(pipeline.for_one_pair().load(), [pair])
    if isinstance(explanation, Exception):
        raise explanation
    if as_json:
        print(json.dumps(explanation.to_dict()))
    else:
        from ..display.terminal import print_explanation

        print_explanation(explanation)
    if html is not None:
        from ..display.html import render

        with replacing(html) as file:
            file.write(render([explanation], page=True, jupyter=False))
        note(f"Wrote {html}")
