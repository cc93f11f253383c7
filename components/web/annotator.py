"""`epr annotate`: the routes that the page works through. Positions count from 1."""

import hashlib
import unicodedata
from collections import defaultdict
from collections.abc import Iterable
from typing import TYPE_CHECKING, Annotated, Any
from urllib.parse import quote

from fastapi import Depends, FastAPI, HTTPException, Request, Response
from fastapi.concurrency import run_in_threadpool
from pydantic import AfterValidator, Field, ValidationError

from .. import InputError
from ..display.text import printable
from ..files.rows import Row
from ..pipeline.judging import judge
from .application import create_application, for_page
from .guard import Hosts
from .phrase_task import suggested_links
from .schemas import Body
from .store import StaleError, Store, Work
from .tasks import Task
from .worker import Worker

if TYPE_CHECKING:
    from spacy.language import Language

MAX_NAME_CHARACTERS = 80


def annotator_name(text: str) -> str:
    """One form for a name, however its accents and spaces were typed."""
    name = unicodedata.normalize("NFC", " ".join(text.split()))
    if not 0 < len(name) <= MAX_NAME_CHARACTERS or printable(name) != name:
        raise InputError(f"a name has 1 to {MAX_NAME_CHARACTERS} printable characters")
    return name


Name = Annotated[str, AfterValidator(annotator_name)]


class Answer(Body):
    answer: Any
    revision: int = Field(ge=0, lt=2**63)


class Bookmark(Body):
    bookmarked: bool


def create_annotator(
    task: Task, store: Store, hosts: Hosts, *, title: str, nlp: "Language | None" = None
) -> FastAPI:
    """The application for a task. With `nlp`, an annotator can ask for its suggestions."""
    own_job = _job_id(task, store)
    values = {"task": task, "name": title, "job": own_job, "suggest": nlp is not None}
    app = create_application("spacy-epr annotation", hosts, task.page, **values)
    positions = {row.number: position for position, row in enumerate(task.rows, 1)}
    worker = Worker()

    def check_job(job: str = own_job) -> None:
        """A page can outlive its server, and meet another one at the same address."""
        if job != own_job:
            detail = (
                f"the server was restarted on other work ({title}). Start it as before to go on "
                "here, or reload this page to switch"
            )
            raise HTTPException(412, detail)

    app.router.dependencies.append(Depends(check_job))  # Of the routes that follow.

    def listed(rows: Iterable[int]) -> list[dict[str, Any]]:
        places = sorted(positions[row] for row in rows)
        return [{"position": position, "text": row_at(position).hypothesis} for position in places]

    def state(work: Work) -> dict[str, Any]:
        return {
            "answer": work.answer,
            "revision": work.revision,
            "bookmarked": work.bookmarked,
            "suggestions_used": work.suggestions_used,
            "dispute": task.dispute(store.answered_on(work.row)),
        }

    def row_at(position: int) -> Row:
        if not 1 <= position <= len(task.rows):
            raise HTTPException(404, f"there is no pair {position}: the last is {len(task.rows)}")
        return task.rows[position - 1]

    @app.get("/api/annotators")
    def annotators() -> list[str]:
        return store.annotators()

    @app.get("/api/progress")
    def progress(annotator: Name) -> dict[str, Any]:
        work, by_row = store.work(annotator), defaultdict(list)
        for item in store.answered():
            by_row[item.row].append(item)
        return {
            "annotator": store.name(annotator),
            "total": len(task.rows),
            "answered": [positions[item.row] for item in work if item.answer is not None],
            "bookmarks": listed(item.row for item in work if item.bookmarked),
            "disputes": listed(row for row, answered in by_row.items() if task.dispute(answered)),
        }

    @app.get("/api/pairs/{position}")
    def pair(position: int, annotator: Name) -> dict[str, Any]:
        row = row_at(position)
        work = state(store.get(annotator, row.number))
        return {
            "position": position,
            "row": row.number,
            "text": row.hypothesis,
            **task.show(row),
            **work,
        }

    @app.put("/api/pairs/{position}/answer")
    def save(position: int, annotator: Name, body: Answer) -> dict[str, Any]:
        row = row_at(position)
        try:
            answer = None if body.answer is None else task.checked_answer(row, body.answer)
            return state(store.save(annotator, row.number, answer, body.revision))
        except ValidationError as error:
            problem = error.errors()[0]
            place = ".".join(map(str, ("answer", *problem["loc"])))
            raise InputError(f"{place}: {problem['msg']}") from None
        except StaleError as error:
            raise HTTPException(409, str(error)) from None

    @app.put("/api/pairs/{position}/bookmark")
    def bookmark(position: int, annotator: Name, body: Bookmark) -> dict[str, Any]:
        work = store.bookmark(annotator, row_at(position).number, body.bookmarked)
        return {"bookmarked": work.bookmarked}

    @app.post("/api/pairs/{position}/suggestions")
    async def suggestions(position: int, annotator: Name, request: Request) -> dict[str, Any]:
        if nlp is None:
            raise HTTPException(404, "suggestions are off: start the server with --suggest")
        row = row_at(position)
        pairs = [(row.premise, row.hypothesis)]
        result = await worker.run(lambda: next(judge(nlp, pairs)), request.receive)
        if isinstance(result, InputError):
            raise for_page(result)
        await run_in_threadpool(store.note_suggestions, annotator, row.number)
        return {"suggestions": suggested_links(result), "suggestions_used": True}

    @app.get("/api/export/{name}")
    def export(name: str, annotator: Name | None = None) -> Response:
        form = task.export_format(name)
        file_name = task.download_name(form, annotator and store.name(annotator))
        content, notice = task.export(form, store, annotator)
        headers = {
            "Content-Disposition": f"attachment; filename*=utf-8''{quote(file_name)}",
            "Export-Notice": quote(notice),
        }
        return Response(content, media_type="application/octet-stream", headers=headers)

    return app


def _job_id(task: Task, store: Store) -> str:
    """Equal only if each position is the same row, and its work goes to the same database."""
    job = [task.fingerprint(), [row.number for row in task.rows], str(store.path.resolve())]
    return hashlib.sha256(ascii(job).encode()).hexdigest()[:16]
