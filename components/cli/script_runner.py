"""Running a workflow script as a command."""

import sys
from collections.abc import Callable
from typing import Any

import typer

from .. import EprError
from ..display.console import EXIT_COULD_NOT_RUN, note


def run_script(main: Callable[..., Any]) -> None:
    """`typer.run`, with our errors shown as messages."""
    try:
        typer.run(main)
    except EprError as error:
        note(f"Error: {error}")
        sys.exit(EXIT_COULD_NOT_RUN)
