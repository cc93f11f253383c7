"""Starting a server from a command, and running it until interrupted."""

from contextlib import suppress
from importlib.util import find_spec
from typing import TYPE_CHECKING

from .. import EprError
from ..display.console import note

if TYPE_CHECKING:
    from fastapi import FastAPI

    from .server import Listener


def require_web_extra() -> None:
    if not (find_spec("fastapi") and find_spec("uvicorn")):
        raise EprError("this command needs the web extra: pip install 'spacy-epr[web]'")


def run(app: "FastAPI", listener: "Listener") -> None:
    from .server import Server

    if not listener.is_local:
        note(
            "Warning: this server has no authentication. "
            "Anyone who can reach this address can use it and see what it holds."
        )
    with suppress(KeyboardInterrupt):
        Server(app, f"Open {listener.url} (Ctrl+C stops the server)").run([listener.socket])
