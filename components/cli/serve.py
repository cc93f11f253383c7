"""`epr serve`."""

from functools import cache, partial

from .options import LOOPBACK, AllowHost, Host, Pipeline, PipelineOptions, Port, require_web_extra


def serve(
    port: Port = 8000,
    host: Host = LOOPBACK,
    allow_host: AllowHost = None,
    *,
    pipeline: Pipeline,
) -> None:
    """Explore explanations in the browser, or over a JSON API."""
    require_web_extra()
    from ..web.server import Listener, run

    listener = Listener(host, port, allow_host or ())
    with listener.socket:
        from ..web.examples import PAIRS
        from ..web.explorer import create_explorer

        load = cache(PipelineOptions.load)
        nlp, shown = load(pipeline), load(pipeline.for_one_pair())
        # Models load on first use: a missing one should stop the command, not fail a request.
        list(shown.pipe(PAIRS.values()))
        for_claims = partial(load, pipeline, "check")
        for_rules = cache(pipeline.for_rules)
        run(create_explorer(nlp, shown, listener.hosts, for_claims, for_rules), listener)
