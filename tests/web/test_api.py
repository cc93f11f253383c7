import asyncio
import json
import threading
from concurrent.futures import ThreadPoolExecutor

import httpx2
import pytest
from fastapi import HTTPException
from pydantic import ValidationError

from spacy_epr.doc.records.report import Report
from spacy_epr.models.time_sharing import give_way
from spacy_epr.web import examples
from spacy_epr.web.guard import MAX_BODY_BYTES, Hosts
from spacy_epr.web.schemas import (
    MAX_PAIRS,
    CheckRequest,
    CheckResponse,
    CompareResponse,
    ConflictsResponse,
    ExplainResponse,
)
from spacy_epr.web.server import Listener
from spacy_epr.web.worker import MAX_WAITING, Worker

JSON = {"Content-Type": "application/json"}
GOOD = {"premise": "A dog runs.", "hypothesis": "An animal moves."}


@pytest.fixture(scope="module")
def client(explorer):
    with httpx2.Client(base_url=explorer, timeout=120, trust_env=False) as client:
        yield client


def body(pairs):
    return {"pairs": [{"premise": premise, "hypothesis": other} for premise, other in pairs]}


def records(nlp, pairs):
    """The library's, in which a score's last digits may depend on the batch."""
    text = json.dumps([doc._.explanation.to_dict() for doc in nlp.pipe(pairs)])
    return json.loads(text, parse_float=lambda number: pytest.approx(float(number), abs=1e-4))


def test_explain_gives_the_librarys_records_as_the_schema_describes_them(client, nlp):
    pairs = list(examples.PAIRS.values())
    answer = client.post("/api/explain", json=body(pairs)).json()
    assert answer == {"results": records(nlp, pairs)}
    results = ExplainResponse.model_validate(answer).results
    assert {result.reasoner for result in results} == {"epr", "natlog"}


@pytest.mark.parametrize("claims", [examples.CLAIMS, examples.CLAIMS.splitlines()])
def test_check_gives_evidence_in_the_source(client, claims):
    answer = client.post("/api/check", json={"source": examples.SOURCE, "answer": claims}).json()
    results = CheckResponse.model_validate(answer).results
    assert [result.claim for result in results] == examples.CLAIMS.splitlines()
    assert {result.label for result in results} == {"entailment", "contradiction", "neutral"}
    for span in results[0].evidence:
        assert examples.SOURCE[span.start : span.end] == span.text


def test_check_takes_passages_and_a_question(client):
    source = {"times": "The ferry leaves at noon.", "fares": "## Fares\nA ticket costs 9 euros."}
    body = {
        "source": source,
        "answer": "# Answer\n9 euros [times].",
        "question": "What is the fare?",
    }
    answer = CheckResponse.model_validate(client.post("/api/check", json=body).json())
    (result,) = answer.results
    assert (result.supported, result.miscited, answer.headings[0].text) == (
        True,
        ["times"],
        "Answer",
    )
    assert (result.evidence[-1].passage, result.evidence[-1].heading) == ("fares", "Fares")
    assert client.post("/api/check", json=body | {"claims": ["It rains."]}).status_code == 422


def test_check_takes_a_conversation(client):
    said = {"system": "A ticket costs 9 euros.", "assistant": "A ticket costs 25 euros."}
    messages = [{"role": role, "content": content} for role, content in said.items()]
    for body in ({"messages": messages}, {"source": messages[:1], "answer": said["assistant"]}):
        answer = CheckResponse.model_validate(client.post("/api/check", json=body).json())
        (evidence,) = answer.results[0].evidence
        assert (answer.supported, evidence.passage, evidence.role) == (False, 1, "system")
    response = client.post("/api/check", json={"messages": [*messages, {"content": "Hello."}]})
    assert response.status_code == 422 and "message 3 has no role" in response.json()["detail"]


def test_health_and_schema(client):
    assert client.get("/health").json()["status"] == "ok"
    paths = client.get("/openapi.json").json()["paths"]
    assert set(paths) == {"/api/explain", "/api/check", "/api/conflicts", "/api/compare", "/health"}


@pytest.mark.parametrize(
    ("content", "status", "cause"),
    [
        (b"", 422, "body: Field required"),
        (b'{"pairs": [', 400, "not valid JSON"),
        (b'{"pairs": "\xff"}', 400, "utf-8"),
        pytest.param(b"[" * 100_000, 400, "recursion", id="deep"),
        ({"pair": []}, 422, "pairs: Field required"),
        ({"pairs": [GOOD, {"premise": "A."}]}, 422, "pairs[1].hypothesis: Field required"),
        ({"pairs": [GOOD | {"premise": float("nan")}]}, 422, "pairs[0].premise"),
        ({"pairs": [GOOD, GOOD | {"hypothesis": ""}]}, 422, "pairs[1]: hypothesis is empty"),
        ({"pairs": [GOOD | {"premise": "a\ud800"}]}, 422, "premise"),
        ({"pairs": [GOOD], "\ud800": 1}, 422, "string"),
        ({"pairs": [GOOD | {"premise": "dog " * 2000}]}, 413, "epr check"),
        ({"pairs": [GOOD] * (MAX_PAIRS + 1)}, 413, f"at most {MAX_PAIRS}"),
    ],
)
def test_a_bad_request_is_told_the_cause(client, content, status, cause):
    content = content if isinstance(content, bytes) else json.dumps(content)
    response = client.post("/api/explain", content=content, headers=JSON)
    assert response.status_code == status
    assert cause in response.json()["detail"]


@pytest.mark.parametrize(
    ("change", "cause"),
    [({"source": "a\ud800"}, "source"), ({"answer": [""]}, "claim"), ({"answer": 3}, "answer")],
)
def test_a_bad_check_is_told_the_cause(client, change, cause):
    content = json.dumps({"source": "A dog runs.", "answer": ["It moves."]} | change)
    response = client.post("/api/check", content=content, headers=JSON)
    assert response.status_code == 422
    assert cause in response.json()["detail"]


@pytest.mark.parametrize("declares_length", [True, False])
def test_an_oversized_body_is_refused(client, declares_length):
    content = b" " * (MAX_BODY_BYTES + 1)
    response = client.post(
        "/api/explain", content=content if declares_length else iter([content]), headers=JSON
    )
    assert response.status_code == 413
    assert f"{MAX_BODY_BYTES:,} bytes" in response.json()["detail"]


def test_sixteen_clients_each_get_their_own_answer(client, nlp):
    pairs = [(f"{n} dogs are running.", f"The {n} dogs sleep.") for n in range(2, 34)]
    with ThreadPoolExecutor(16) as clients:
        answers = list(clients.map(lambda p: client.post("/api/explain", json=body([p])), pairs))
    expected = [{"results": [record]} for record in records(nlp, pairs)]
    assert [answer.json() for answer in answers] == expected


async def never():
    await asyncio.Event().wait()


def test_a_request_whose_client_has_gone_is_not_run(client, explorer, monkeypatch):
    started, release, asked = threading.Event(), threading.Event(), []

    def slow_check(source, *_):
        asked.append(source)
        started.set()
        release.wait()
        return Report([], 1.0)

    def ask(source, timeout=60):
        return client.post("/api/check", json={"source": source, "answer": []}, timeout=timeout)

    monkeypatch.setattr("spacy_epr.web.explorer.check", slow_check)
    with ThreadPoolExecutor(1) as pool:
        pool.submit(ask, "first")
        started.wait()
        try:
            with pytest.raises(httpx2.ReadTimeout):
                ask("abandoned", timeout=0.2)
            for _ in range(5):  # The server has seen the disconnection once it answers these.
                client.get("/health")
        finally:
            release.set()
    assert ask("last").status_code == 200
    assert asked == ["first", "last"]


@pytest.mark.parametrize(
    "body",
    [
        {"source": "A dog.", "answer": [0] * 300_000},
        {"source": "A dog.", "answer": []} | dict.fromkeys(map(str, range(300_000))),
    ],
    ids=["list", "fields"],
)
def test_a_body_full_of_problems_is_refused_at_the_first(client, body):
    with pytest.raises(ValidationError) as raised:
        CheckRequest.model_validate(body)
    assert raised.value.error_count() <= 2
    assert client.post("/api/check", json=body).status_code == 422


def test_short_requests_overtake_a_long_check_and_change_no_result(client):
    source = " ".join(f"Gate {number} is painted colour{number}." for number in range(300))
    long = {"source": source, "answer": [f"Gate {n} has colour{n} paint." for n in range(60)]}
    short = {"source": "The zorbulon is closed.", "answer": "The zorbulon is open."}
    alone = client.post("/api/check", json=short).json()
    with ThreadPoolExecutor() as threads:
        slow = threads.submit(client.post, "/api/check", json=long)
        overtaking = 0
        while not slow.done():
            assert client.post("/api/explain", json={"pairs": [GOOD]}).status_code == 200
            assert client.post("/api/check", json=short).json() == alone
            overtaking += not slow.done()
    assert overtaking >= 2
    few = client.post("/api/check", json=long | {"answer": long["answer"][-5:]}).json()
    assert slow.result().json()["results"][-5:] == [
        each | {"start": own["start"], "end": own["end"]}
        for each, own in zip(few["results"], slow.result().json()["results"][-5:], strict=True)
    ]


def test_a_job_stops_once_its_client_has_gone():
    started, ended = threading.Event(), threading.Event()

    def endless():
        started.set()
        try:
            while True:
                give_way()
        finally:
            ended.set()

    async def leaving():
        await asyncio.to_thread(started.wait)
        return {"type": "http.disconnect"}

    with pytest.raises(HTTPException, match="499"):
        asyncio.run(Worker().run(endless, leaving))
    assert ended.wait(60)


def test_a_full_queue_answers_busy_and_then_recovers():
    async def scenario():
        worker, release = Worker(), threading.Event()
        waiting = [asyncio.create_task(worker.run(release.wait, never)) for _ in range(MAX_WAITING)]
        await asyncio.sleep(0)
        threading.Timer(1, release.set).start()
        with pytest.raises(HTTPException, match="503: busy"):
            await worker.run(release.wait, never)
        release.set()
        await asyncio.gather(*waiting)
        return await worker.run(lambda: "done", never)

    assert asyncio.run(scenario()) == "done"


@pytest.mark.parametrize(
    ("host", "when_local", "when_open"),
    [
        ("localhost:8000", True, True),
        ("127.0.0.1", True, True),
        ("[::1]:8000", True, True),
        ("Lab.Example:8000", True, True),
        ("192.0.2.7:8000", False, True),
        ("other.example", False, False),
        ("localhost.other.example", False, False),
        ("other.example@localhost", False, False),
        ("localhost/other", False, False),
        ("[", False, False),
        ("", False, False),
    ],
)
def test_which_hosts_are_ours(host, when_local, when_open):
    assert (host in Hosts(["lab.example"])) is when_local
    assert (host in Hosts(["lab.example"], any_address=True)) is when_open


def test_a_taken_port_is_named(explorer, epr):
    result = epr("serve", "--port", explorer.rpartition(":")[2])
    assert result.exit_code == 2
    assert "cannot listen on 127.0.0.1" in result.stderr


@pytest.mark.parametrize(("options", "warns"), [((), False), (("--host", "0.0.0.0"), True)])
def test_only_a_server_open_to_the_network_warns(epr, nlp, monkeypatch, options, warns):
    # The port is bound but never listened on.
    monkeypatch.setattr("spacy_epr.web.server.Server.run", lambda *_: None)
    monkeypatch.setattr("spacy_epr.pipeline.loading.load", lambda *_, **__: nlp)
    result = epr("serve", "--port", 0, *options)
    assert result.exit_code == 0
    assert ("no authentication" in result.stderr) is warns


def test_localhost_is_local():
    listener = Listener("localhost", 0)
    listener.socket.close()
    assert listener.is_local
    assert listener.url.startswith("http://127.0.0.1:")


def test_conflicts_and_compare_answer_as_the_schema_describes(client):
    rules = {"a": "Doors must be locked.", "b": "Doors must not be locked."}
    answer = client.post("/api/conflicts", json={"statements": rules}).json()
    (finding,) = ConflictsResponse.model_validate(answer).findings
    assert (finding.kind, finding.second.id) == ("conflict", "b")
    answer = client.post("/api/compare", json={"before": rules["a"], "after": rules["b"]}).json()
    assert [each.kind for each in CompareResponse.model_validate(answer).changes] == ["reversed"]
    assert client.post("/api/conflicts", json={"statements": ["Go."] * 6000}).status_code == 413
