"""What both commands' applications share: the guard, the pages and the errors."""

from collections.abc import Mapping
from importlib.metadata import version
from pathlib import Path
from typing import Any

from fastapi import FastAPI, Request, Response
from fastapi.exceptions import RequestValidationError
from fastapi.responses import HTMLResponse, JSONResponse
from fastapi.staticfiles import StaticFiles
from starlette.exceptions import HTTPException

from .. import EprError, InputError, TooLongError
from ..display.markup import template_environment
from ..display.text import visible
from ..doc.pair import LONG_TEXT_ADVICE
from .guard import Guard, Hosts

_FOLDER = Path(__file__).parent
_PROBLEMS_NAMED = 3
_MEDIA_TYPES = {".css": "text/css", ".js": "text/javascript"}


class _Static(StaticFiles):
    """Its types are not the system's: Windows may call a script text/plain, which none will run."""

    def file_response(self, full_path: Any, *arguments: Any, **options: Any) -> Response:
        response = super().file_response(full_path, *arguments, **options)
        response.headers["Content-Type"] = f"{_MEDIA_TYPES[Path(full_path).suffix]}; charset=utf-8"
        return response


def create_application(title: str, hosts: Hosts, page: str, **values: Any) -> FastAPI:
    """An application with `page`, filled with `values`, at its root."""
    app = FastAPI(
        title=title,
        version=version("spacy-epr"),
        # The stock documentation pages load their scripts from another host.
        docs_url=None,
        redoc_url=None,
        exception_handlers={
            EprError: _our_error,
            HTTPException: _http_error,
            RequestValidationError: _malformed,
        },
    )
    app.add_middleware(Guard, hosts=hosts)
    app.mount("/static", _Static(directory=_FOLDER / "static"))
    html = template_environment(_FOLDER / "templates").get_template(page).render(values)

    @app.get("/", include_in_schema=False)
    async def root() -> HTMLResponse:
        return HTMLResponse(html)

    # Not in a worker thread, so that it answers however busy they are.
    @app.get("/health")
    async def health() -> dict[str, str]:
        """Whether the server is up."""
        return {"status": "ok", "version": app.version}

    return app


def for_page(error: InputError, advice: str = "") -> InputError:
    """The error with advice that a page's user can follow, in place of that for a programmer."""
    return type(error)(str(error).replace(LONG_TEXT_ADVICE, advice).strip())


def _problem(status: int, detail: str, headers: Mapping[str, str] | None = None) -> JSONResponse:
    return JSONResponse({"detail": visible(detail)}, status, headers)


async def _our_error(_: Request, error: EprError) -> JSONResponse:
    if isinstance(error, InputError):
        return _problem(413 if isinstance(error, TooLongError) else 422, str(error))
    return _problem(500, str(error))


async def _http_error(_: Request, error: HTTPException) -> JSONResponse:
    if isinstance(error.__cause__, ValueError | RecursionError):
        return _problem(400, f"the body is not valid JSON: {error.__cause__}")
    return _problem(error.status_code, error.detail, error.headers)


async def _malformed(_: Request, error: RequestValidationError) -> JSONResponse:
    """Names the causes. The stock handler would also send the whole input back."""
    problems = error.errors()
    first = problems[0]
    if first["type"] == "json_invalid":
        cause = f"{first['ctx']['error']} at character {first['loc'][1]}"
        return _problem(400, f"the body is not valid JSON: {cause}")
    causes = [
        f"{_field_path(problem['loc'])}: {problem['msg'].removeprefix('Value error, ')}"
        for problem in problems[:_PROBLEMS_NAMED]
    ]
    return _problem(413 if first["type"] == "too_long" else 422, "; ".join(causes))


def _field_path(location: tuple[str | int, ...]) -> str:
    path = "".join(f"[{part}]" if isinstance(part, int) else f".{part}" for part in location[1:])
    return path.removeprefix(".") or str(location[0])
