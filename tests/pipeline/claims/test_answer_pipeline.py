"""`load(task="check")` as a spaCy user meets it."""

import json
import pickle
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest
import spacy
from hypothesis import assume, given
from hypothesis import strategies as st
from spacy.language import Language
from spacy.tokens import DocBin

import spacy_epr
from spacy_epr import InputError, MissingComponentError

PASSAGES = {"times": "## Ferry\nThe ferry leaves at noon.", "fares": "A ticket costs €9."}
FAULTY = (PASSAGES, "# Your trip\nSure! A ticket costs €12 [fares]. The ferry leaves at 12:00.")
TASKS = [
    FAULTY,
    (PASSAGES, "At noon.", "When does the ferry leave?"),
    ("Dogs ride free. Cats pay half.", [" Dogs travel for free. ", "Cats ride free."]),
    ("Run `make` to build it.", "```\nmake install\n```"),
    ([], "The ferry leaves at noon."),
]


def load():
    return spacy_epr.load("small", task="check")


def records(docs):
    return [doc._.report.to_dict() for doc in docs]


@pytest.fixture(scope="module")
def checker():
    return load()


@pytest.fixture(scope="module")
def expected(checker):
    return records(map(checker, TASKS))


def test_the_doc_is_the_answer(checker, nlp):
    doc = checker(FAULTY)
    greeting, fare, time = doc.spans["claims"]
    assert doc.text == FAULTY[1]
    assert [span.text for span in doc.spans["claims"]] == [each.claim for each in doc._.report]
    assert (fare._.label, time._.label) == ("contradiction", "entailment")
    assert fare._.score < 0.5 < time._.score
    assert (greeting._.result.skipped, greeting._.pair) == (True, None)
    assert fare._.result.correction == "A ticket costs €9 [fares]."
    assert doc.cats == {"supported": doc._.report.score}
    assert doc[:2]._.label is doc[:2]._.score is None
    assert doc._.report.to_dict() == spacy_epr.check(*FAULTY, nlp=nlp).to_dict()
    assert spacy_epr.render(doc) == spacy_epr.render(doc._.report)


def test_a_claim_and_its_evidence_are_a_pair(checker, nlp):
    doc = checker(("No pets may enter the hall.", "Dogs may enter the hall."))
    (claim,) = doc.spans["claims"]
    proof = nlp(claim._.pair)._.explanation
    assert (proof.reasoner, proof.label) == ("natlog", "contradiction")


@pytest.mark.parametrize("options", [{}, {"batch_size": 2}, {"batch_size": 2, "n_process": 2}])
def test_a_stream_gives_what_single_calls_do(checker, expected, options):
    docs, numbers = zip(
        *checker.pipe(zip(TASKS, range(5), strict=True), as_tuples=True, **options), strict=True
    )
    assert numbers == (0, 1, 2, 3, 4)
    # A worker has one thread, and so adds up in another order.
    near = json.loads(json.dumps(expected), parse_float=lambda x: pytest.approx(float(x), abs=1e-5))
    assert records(docs) == near


def test_threads_may_share_it(checker, expected):
    with ThreadPoolExecutor(3) as threads:
        assert records(threads.map(checker, TASKS)) == expected


@pytest.mark.parametrize("done", range(6))
def test_a_docbin_keeps_a_doc_at_any_stage(checker, expected, done):
    names = checker.pipe_names
    stored = DocBin(docs=checker.pipe(TASKS, disable=names[done:])).to_bytes()
    docs = list(DocBin().from_bytes(stored).get_docs(spacy.blank("en").vocab))
    assert (docs[0]._.report is None) == (done < len(names))
    assert records(checker.pipe(docs, disable=names[:done])) == expected


def test_a_doc_of_a_later_format_is_refused(checker):
    doc = checker(FAULTY)
    doc.spans["answer"].attrs["format"] += 1
    with pytest.raises(InputError, match="upgrade"):
        _ = doc._.report


def test_it_saves_loads_and_pickles(checker, expected, tmp_path):
    checker.to_disk(tmp_path)
    for again in (
        spacy.load(tmp_path),
        spacy_epr.load(tmp_path),
        load().from_bytes(checker.to_bytes()),
        pickle.loads(pickle.dumps(checker)),
    ):
        assert records(again.pipe(TASKS)) == expected
    severe = spacy.load(tmp_path, config={"components.answer_verdict.threshold": 1.0})
    assert not spacy_epr.check(*TASKS[1], nlp=severe).supported
    assert spacy_epr.check(*TASKS[1], threshold=0, nlp=severe).supported
    with pytest.raises(InputError, match="does not take pairs"):
        spacy_epr.load(tmp_path, task="pairs")


def test_it_is_packaged(checker, expected, tmp_path):
    checker.to_disk(tmp_path / "saved")
    command = ["spacy", "package", "saved", ".", "--name", "mine", "--build", "none"]
    subprocess.run([sys.executable, "-m", *command], cwd=tmp_path, check=True)
    (folder,) = tmp_path.glob("en_mine-*")
    options = ["--quiet", "--no-deps", "--no-index", "--no-build-isolation", "--target", "site"]
    subprocess.run([sys.executable, "-m", "pip", "install", *options, "."], cwd=folder, check=True)
    program = f"import en_mine; print(en_mine.load()({FAULTY!r})._.report.score)"
    score = subprocess.check_output([sys.executable, "-c", program], cwd=folder / "site")
    assert float(score) == expected[0]["score"]


def test_a_missing_component_is_named(checker):
    assert not any(checker.analyze_pipes()["problems"].values())
    for name in ("claim_splitter", "evidence_retriever", "claim_judge"):
        with pytest.raises(MissingComponentError, match=name):
            checker(FAULTY, disable=[name])
    broken = load()
    broken.remove_pipe("evidence_retriever")
    assert broken.analyze_pipes()["problems"]["claim_judge"] == ["span._.retrieved"]
    assert checker(FAULTY, disable=["claim_repairer"])._.report[1].correction is None


@Language.factory("one_passage", default_config={"passage": None})
def make_one_passage(nlp, name, passage):
    def retrieve(doc):
        own = [n for n, each in enumerate(doc._.statements) if each.passage == passage]
        for claim in doc.spans["claims"]:
            claim._.retrieved = [own for _ in claim._.queries]
        return doc

    return retrieve


@pytest.mark.parametrize("passage", ["old", "new", "none"])
def test_a_users_retriever_decides_the_evidence_of_claims_and_repairs(passage):
    mine = load()
    mine.replace_pipe("evidence_retriever", "one_passage", config={"passage": passage})
    source = {"old": "A ticket costs €7.", "new": "A ticket costs €9."}
    copied, wrong = spacy_epr.check(source, [source["old"], "A ticket costs €12."], nlp=mine)
    assert copied.supported == (passage == "old")
    assert wrong.correction == source.get(passage)
    assert [each.passage for each in wrong.evidence] == [passage] * (passage in source)
    assert ("Nothing in the source is about this." in wrong.notes) == (passage == "none")


@pytest.mark.parametrize("rankings", [[0], [[0], [1]], [[3]], [[-1]], [[0.5]], None])
def test_a_retrievers_mistake_is_named(checker, rankings):
    doc = checker(TASKS[1], disable=checker.pipe_names[1:])
    (claim,) = doc.spans["claims"]
    with pytest.raises(InputError, match="a list for each of the claim's 1 queries"):
        claim._.retrieved = rankings


@Language.component("clauses")
def clauses(doc):
    cut = next(token.i for token in doc if token.text == "and")
    doc.spans["claims"] = [doc[:cut], doc[cut + 1 :]]
    return doc


def test_a_user_may_cut_the_claims_otherwise():
    mine = load()
    mine.replace_pipe("claim_splitter", "clauses")
    answer = "The ferry leaves at 12:00 and a ticket costs €12."
    time, fare = mine((PASSAGES, answer))._.report
    assert (time.supported, fare.correction) == (True, "a ticket costs €9.")
    assert answer[fare.start : fare.end] == fare.claim


@pytest.mark.parametrize("bad", ["An answer.", ("a",), ("a", ""), ("a", "***"), 5])
def test_a_bad_input_goes_alone_to_the_error_handler(expected, bad):
    mine, errors = load(), []
    with pytest.raises(InputError):
        mine(bad)
    mine.set_error_handler(lambda name, component, docs, error: errors.append(error))
    assert records(mine.pipe([TASKS[0], bad, TASKS[1]])) == expected[:2]
    assert [type(error) for error in errors] == [InputError]


def test_check_keeps_no_words():
    mine = load()
    spacy_epr.check("Zorblatt quibbles.", "Frumious wug snickers.", nlp=mine)
    assert not {"Zorblatt", "Frumious"} & set(mine.vocab.strings)


PIECES = [
    *"Yes it is. • - 1. # ** [1] ( ) : | ` 5€ 。".split(),
    " ",
    "\n",
    "\r\n",
    "\ufeff",
    "ก" * 200,
]
ANSWERS = st.lists(st.sampled_from(PIECES), min_size=1, max_size=20).map("".join)


@given(ANSWERS | st.lists(ANSWERS, min_size=1, max_size=3))
def test_a_span_is_exactly_its_claim(checker, answer):
    try:
        doc = checker(("It is.", answer), disable=checker.pipe_names[1:])
    except InputError:
        assume(False)
    written = [each["claim"]["written"] for each in doc.spans["answer"].attrs["claims"].values()]
    assert doc.text == (answer if isinstance(answer, str) else "\n".join(answer))
    assert [span.text for span in doc.spans["claims"]] == [each.strip() for each in written]
