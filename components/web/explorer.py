"""`epr serve`: the page and the JSON API."""

from collections.abc import Callable, Sequence
from typing import Any

from fastapi import FastAPI, Request
from fastapi.responses import HTMLResponse, JSONResponse
from spacy.language import Language

from .. import InputError
from ..display.claims import render_check
from ..display.findings import render_findings
from ..display.html import render
from ..doc.records.report import Report
from ..pipeline.judging import judge
from ..tasks.check import check
from ..tasks.compare import compare
from ..tasks.conflicts import conflicts
from . import examples
from .application import create_application, for_page
from .guard import DOCUMENT_ROUTE, MAX_DOCUMENT_BYTES, Hosts
from .schemas import (
    CheckRequest,
    CheckResponse,
    CompareRequest,
    CompareResponse,
    ConflictsRequest,
    ConflictsResponse,
    ExplainRequest,
    ExplainResponse,
    Pair,
    Problem,
    Upload,
)
from .uploads import Uploads
from .worker import Worker

_PROBLEMS: dict[int | str, dict[str, Any]] = {
    status: {"model": Problem, "description": description}
    for status, description in {
        400: "The body is not valid JSON.",
        403: "The Host or Origin is not this server's.",
        413: "The request, or a text in it, is past a limit.",
        415: "The Content-Type is not application/json.",
        422: "A field is missing, empty or of the wrong type.",
        503: "Busy: try again after Retry-After seconds.",
    }.items()
}


def create_explorer(
    nlp: Language,
    shown: Language,
    hosts: Hosts,
    for_claims: Callable[[], Language],
    for_rules: Callable[[], Language | None],
) -> FastAPI:
    """`nlp` answers the API, and `shown` the page. The others are loaded when first needed."""
    app = create_application(
        "spacy-epr", hosts, "explorer.html", examples=examples, largest=MAX_DOCUMENT_BYTES
    )
    worker, converter, uploads = Worker(), Worker(uses_pipeline=False), Uploads()

    def check_claims(body: CheckRequest) -> Report:
        return check(
            uploads.restored(body.source), body.answer, body.question, body.threshold, for_claims()
        )

    async def findings_in(body: ConflictsRequest, request: Request) -> dict[str, Any]:
        found = await worker.run(
            lambda: conflicts(uploads.restored(body.statements), for_rules()), request.receive
        )
        return found.to_dict()

    async def changes_in(body: CompareRequest, request: Request) -> dict[str, Any]:
        def changes() -> dict[str, Any]:
            before, after = uploads.restored([body.before, body.after])
            return compare(before, after, for_rules()).to_dict()

        return await worker.run(changes, request.receive)

    @app.post("/api/explain", response_model=ExplainResponse, responses=_PROBLEMS)
    async def explain_pairs(body: ExplainRequest, request: Request) -> JSONResponse:
        """One record for each pair, in order. A pair that cannot be judged fails the request."""
        results = await worker.run(lambda: _explain(nlp, body.pairs), request.receive)
        return JSONResponse({"results": results})

    @app.post("/api/check", response_model=CheckResponse, responses=_PROBLEMS)
    async def check_against_source(body: CheckRequest, request: Request) -> JSONResponse:
        """One record for each claim, with its evidence in the source, and the whole's verdict."""
        report = (await worker.run(lambda: check_claims(body), request.receive)).to_dict()
        return JSONResponse({"results": report.pop("claims"), **report})

    @app.post("/api/conflicts", response_model=ConflictsResponse, responses=_PROBLEMS)
    async def find_conflicts(body: ConflictsRequest, request: Request) -> JSONResponse:
        """The rules that conflict, repeat each other or overlap, the surest first."""
        return JSONResponse(await findings_in(body, request))

    @app.post("/api/compare", response_model=CompareResponse, responses=_PROBLEMS)
    async def compare_versions(body: CompareRequest, request: Request) -> JSONResponse:
        """The changes between two versions, in reading order."""
        return JSONResponse(await changes_in(body, request))

    @app.post("/view/conflicts", include_in_schema=False)
    async def conflicts_view(body: ConflictsRequest, request: Request) -> HTMLResponse:
        return HTMLResponse(render_findings(await findings_in(body, request), page=False))

    @app.post("/view/compare", include_in_schema=False)
    async def compare_view(body: CompareRequest, request: Request) -> HTMLResponse:
        return HTMLResponse(render_findings(await changes_in(body, request), page=False))

    @app.post(DOCUMENT_ROUTE, include_in_schema=False)
    async def document_text(file: Upload, request: Request) -> dict[str, str]:
        text = await converter.run(lambda: uploads.read(file.name, file.content), request.receive)
        return {"text": text}

    @app.post("/view/explain", include_in_schema=False)
    async def explanation_view(pair: Pair, request: Request) -> HTMLResponse:
        pairs = [(pair.premise, pair.hypothesis)]
        result = await worker.run(lambda: next(judge(shown, pairs)), request.receive)
        if isinstance(result, InputError):
            raise for_page(result, "For a long text, use the tab “Check claims”.")
        return HTMLResponse(render(result, jupyter=False))

    @app.post("/view/check", include_in_schema=False)
    async def check_view(body: CheckRequest, request: Request) -> HTMLResponse:
        def view() -> str:
            report = check_claims(body)
            return render_check({**report.to_dict(), "source": report.source}, page=False)

        return HTMLResponse(await worker.run(view, request.receive))

    return app


def _explain(nlp: Language, pairs: Sequence[Pair]) -> list[dict[str, Any]]:
    results = judge(nlp, [(pair.premise, pair.hypothesis) for pair in pairs])
    records = []
    for index, result in enumerate(results):
        if isinstance(result, InputError):
            raise type(result)(f"pairs[{index}]: {result}")
        records.append(result.to_dict())
    return records
