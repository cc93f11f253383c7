"""Takes a port, and runs an application on it until interrupted."""

import os
import socket
from collections.abc import Iterable
from contextlib import suppress
from ipaddress import ip_address

import uvicorn
from fastapi import FastAPI

from .. import InputError
from ..display.console import note
from .guard import Hosts


class Listener:
    """Binds at once, so that a taken port is reported before a pipeline is loaded."""

    def __init__(self, host: str, port: int, allowed_names: Iterable[str] = ()) -> None:
        try:
            self.socket = _bound_socket(host, port)
        except (OSError, UnicodeError) as error:
            raise InputError(
                f"cannot listen on {host}, port {port}: {error}. "
                "Choose another with --port or --host."
            ) from None
        bound, port = self.socket.getsockname()[:2]
        address = ip_address(bound)
        self.is_local = address.is_loopback
        names = [host, *allowed_names, *([] if self.is_local else [socket.gethostname()])]
        self.hosts = Hosts(names, any_address=not self.is_local)
        shown = f"[{address}]" if address.version == 6 else address
        self.url = f"http://{'localhost' if address.is_unspecified else shown}:{port}"


class Server(uvicorn.Server):
    """`started` turns true, and `ready` is printed, once connections are accepted."""

    def __init__(self, app: FastAPI, ready: str = "") -> None:
        super().__init__(uvicorn.Config(app, log_level="warning", ws="none", proxy_headers=False))
        self._ready = ready

    async def startup(self, sockets: list[socket.socket] | None = None) -> None:
        await super().startup(sockets)
        if self._ready:
            print(self._ready, flush=True)


def _bound_socket(host: str, port: int) -> socket.socket:
    # "localhost" may have two addresses, and IPv4's is the one that every client tries.
    family, kind, protocol, _, address = min(
        socket.getaddrinfo(host, port, type=socket.SOCK_STREAM)
    )
    bound = socket.socket(family, kind, protocol)
    try:
        if os.name == "posix":  # On Windows the option would let two servers share a port.
            bound.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
        bound.bind(address)
    except OSError:
        bound.close()
        raise
    return bound


def run(app: FastAPI, listener: Listener) -> None:
    if not listener.is_local:
        note(
            "Warning: this server has no authentication. "
            "Anyone who can reach this address can use it and see what it holds."
        )
    with suppress(KeyboardInterrupt):
        Server(app, f"Open {listener.url} (Ctrl+C stops the server)").run([listener.socket])
