"""`epr serve`."""

from .options import Model, ReasonerOption, Strict, Tuned, load_pipeline
from .serving import LOOPBACK, AllowHost, Host, Port, require_web_extra, run


def serve(
    port: Port = 8000,
    host: Host = LOOPBACK,
    allow_host: AllowHost = None,
    model: Model = None,
    reasoner: ReasonerOption = None,
    strict: Strict = None,
    tuned: Tuned = None,
) -> None:
    """Explore explanations in the browser, or over a JSON API."""
    require_web_extra()
    from ..web.server import Listener

    listener = Listener(host, port, allow_host or ())
    with listener.socket:
        from ..web.examples import PAIRS
        from ..web.explorer import create_explorer

        nlp = load_pipeline(model, reasoner, strict, tuned)
        # Models load on first use: a missing one should stop the command, not fail a request.
        list(nlp.pipe(PAIRS.values()))
        run(create_explorer(nlp, listener.hosts), listener)
