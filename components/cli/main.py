"""The `epr` command. Commands import what they need when they run, so that `--help` is quick."""

import io
import sys
import traceback
from typing import Annotated, Any

import typer
from typer.core import TyperGroup

from .. import EprError
from ..display.console import EXIT_COULD_NOT_RUN, note
from .annotate import annotate
from .audit import audit
from .check import check
from .evaluate import evaluate
from .explain import explain
from .option_groups import with_groups_expanded
from .predict import predict
from .rules import compare, conflicts
from .serve import serve
from .train import train


class _Commands(TyperGroup):
    def invoke(self, ctx: Any) -> Any:
        try:
            return super().invoke(ctx)
        except BrokenPipeError:
            raise  # Typer ends quietly, as `epr ... | head` expects.
        except (EprError, OSError) as error:
            note(f"Error: {error}")
            raise typer.Exit(EXIT_COULD_NOT_RUN) from None


app = typer.Typer(
    name="epr",
    cls=_Commands,
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
    context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100},
    epilog="Exit status: 0 done; 1 done, with rows that could not be judged, claims that are "
    "not supported, a conflict or a change of meaning; 2 could not run.",
)
for command in (
    explain,
    predict,
    evaluate,
    audit,
    train,
    check,
    conflicts,
    compare,
    serve,
    annotate,
):
    app.command()(with_groups_expanded(command))


def _print_version(wanted: bool) -> None:
    if wanted:
        from importlib.metadata import version

        print(f"spacy-epr {version('spacy-epr')}")
        raise typer.Exit


@app.callback()
def _epr(
    version: Annotated[
        bool,
        typer.Option("--version", callback=_print_version, is_eager=True, help="Show the version."),
    ] = False,
) -> None:
    """Natural language inference that shows its work."""


def main() -> None:
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")  # Not every terminal has UTF-8.
    try:
        app()
    except Exception:
        # A fault of ours. Python's own status for it, 1, would claim that the work was done.
        traceback.print_exc()
        sys.exit(EXIT_COULD_NOT_RUN)
