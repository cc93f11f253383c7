"""`epr serve`."""

from functools import cache

from ..web.launching import require_web_extra, run
from .options import LOOPBACK, AllowHost, Host, Pipeline, Port


def serve(
    port: Port = 8000,
    host: Host = LOOPBACK,
    allow_host: AllowHost = None,
    *,
    pipeline: Pipeline,
) -> None:
    """Explore explanations in the browser, or over a JSON API."""
    require_web_extra()
    from ..web.server import Listener

    listener = Listener(host, port, allow_host or ())
    with listener.socket:
        from ..web.examples import PAIRS
        from ..web.explorer import create_explorer

        nlp = pipeline.load()
        # Models load on first use: a missing one should stop the command, not fail a request.
        list(nlp.pipe(PAIRS.values()))
        run(create_explorer(nlp, listener.hosts, cache(pipeline.for_claims().load)), listener)
