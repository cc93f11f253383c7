"""What `epr serve` and `epr annotate` share: their options, and running until interrupted."""

from contextlib import suppress
from importlib.util import find_spec
from typing import TYPE_CHECKING, Annotated

from typer import Option

from ..errors import EprError
from .console import note

if TYPE_CHECKING:
    from fastapi import FastAPI

    from ..web.server import Listener

Host = Annotated[str, Option("--host", metavar="ADDRESS", help="The address to listen on.")]
Port = Annotated[int, Option("--port", min=0, max=65535, metavar="N", help="0 takes a free one.")]
AllowHost = Annotated[
    list[str] | None,
    Option("--allow-host", metavar="NAME", help="Another name that browsers reach it by."),
]

LOOPBACK = "127.0.0.1"


def require_web_extra() -> None:
    if not (find_spec("fastapi") and find_spec("uvicorn")):
        raise EprError("this command needs the web extra: pip install 'spacy-epr[web]'")


def run(app: "FastAPI", listener: "Listener") -> None:
    from ..web.server import Server

    if not listener.is_local:
        note(
            "Warning: this server has no authentication. "
            "Anyone who can reach this address can use it and see what it holds."
        )
    with suppress(KeyboardInterrupt):
        Server(app, f"Open {listener.url} (Ctrl+C stops the server)").run([listener.socket])
