import re
from pathlib import Path

import pytest
import spacy
from hypothesis import given
from hypothesis import strategies as st
from spacy.training import Example

import spacy_epr
from spacy_epr.logic.natlog.relations import CONVERSE, EQ, RELATIONS, VERDICT, Relation, join
from spacy_epr.pipeline.pairs.pair_language import blank_pair_pipeline
from spacy_epr.proofs.edit_stepper import plan_edits
from spacy_epr.training.policy_trainer import create_policy_trainer

LINES = Path(__file__).with_name("proof_cases.txt").read_text(encoding="utf-8").splitlines()
CASES = [tuple(line.split(" | ")) for line in LINES if not line.startswith("#")]

NEVER_PROVED = [
    ("The lawyer stopped the athlete.", "The athlete stopped the lawyer."),
    ("The lawyer did not stop the athlete.", "The athlete did not stop the lawyer."),
    ("No lawyer stopped the athlete.", "No lawyer was stopped by the athlete."),
    ("Every dog chased some cat.", "Every cat chased some dog."),
    ("The tenant must notify the landlord.", "The landlord must notify the tenant."),
    ("The agency must not send data to the bank.", "The bank must not send data to the agency."),
    ("The doctor said that the nurse left.", "The nurse left."),
    ("The doctor said that no nurse left.", "No nurse left."),
    ("The doctor believes the nurse did not leave.", "The nurse did not leave."),
    ("If no nurse left, the doctor stayed.", "No nurse left."),
    ("Unless the nurse left, the doctor stayed.", "The nurse left."),
    ("Whether or not the nurse left, the doctor stayed.", "The nurse left."),
    ("Supposedly no nurse left.", "No nurse left."),
    ("He refused to leave.", "He left."),
    ("He sings and does not dance.", "He does not sing and dances."),
    ("He has a dog and no cat.", "He has no dog and a cat."),
]
UNSOUND = [
    ("contradiction", "Mary or John laughed.", "Mary or John did not laugh."),
    ("contradiction", "He moved there in 1890.", "He moved there in 1889 or 1890."),
    ("contradiction", "Only doctors laughed.", "All surgeons laughed."),
    ("contradiction", "More cars than red bikes arrived.", "Fewer cars than bikes arrived."),
    ("entailment", "A boy is not wearing a white coat.", "A girl is not wearing a blue coat."),
    ("entailment", "Mary did not laugh.", "Mary did not laugh slowly and danced slowly."),
    ("entailment", "Tom did not sing if it rained.", "Tom neither sang nor danced if it rained."),
    ("entailment", "The cat is alive.", "The dog is dead."),
    ("entailment", "The boys did not move or laugh.", "The boys did not move or laughed."),
    ("entailment", "He did not meet Smith.", "He did not meet Smith, the mayor of Leeds."),
    ("entailment", "It is the second tallest tower.", "It is the tallest tower."),
    ("entailment", "Ann and Bob lifted the piano together.", "Ann lifted the piano together."),
]


@pytest.fixture(scope="module")
def forced():
    return spacy_epr.load(reasoner="natlog")


@pytest.fixture(scope="module")
def records(nlp):
    docs = nlp.pipe([case[1:] for case in CASES])
    return {case: doc._.explanation.to_dict() for case, doc in zip(CASES, docs, strict=True)}


@pytest.mark.parametrize("case", CASES, ids=lambda case: " ".join(case[1:]))
def test_a_proof_decides(records, case):
    record = records[case]
    assert (record["reasoner"], record["label"][0]) == ("natlog", case[0])
    assert_replays(record)


def assert_replays(record):
    state = EQ
    for link in record["links"]:
        state = join(state, Relation(link["projected"]))
        assert link["state"] == state
        assert link["label"] == VERDICT[Relation(link["projected"])]
        for name in ("premise", "hypothesis"):
            if phrase := link[name]:
                assert record[name][phrase["start"] : phrase["end"]] == phrase["text"]
        assert link["premise"] or link["hypothesis"]
    assert record["label"] == VERDICT[state] == max(record["scores"], key=record["scores"].get)


@pytest.mark.parametrize(
    "retype",
    [str.lower, str.upper, lambda text: text.rstrip(".!"), lambda text: text.replace(" ", "  ")],
    ids=["lower", "upper", "unpunctuated", "spaced"],
)
def test_case_and_punctuation_do_not_matter(nlp, retype):
    cases = CASES[::5]
    docs = nlp.pipe([(retype(premise), retype(hypothesis)) for _, premise, hypothesis in cases])
    found = [(doc._.label[0], *case[1:]) for case, doc in zip(cases, docs, strict=True)]
    assert found == cases


@pytest.mark.parametrize("pair", NEVER_PROVED, ids=" ".join)
def test_swapped_roles_and_lifted_clauses_are_never_proved(forced, pair):
    assert forced(pair)._.label != "entailment"


@pytest.mark.parametrize("case", UNSOUND, ids=lambda case: " ".join(case[1:]))
def test_what_does_not_follow_is_not_proved(forced, case):
    assert forced(case[1:])._.label != case[0]


@pytest.mark.parametrize(
    "pair",
    [
        ("A poodle is running.", "A dog is running."),
        ("A man in a red hat plays the guitar.", "A man plays the guitar."),
        ("Several men pull in a fishing net.", "One man holds the net."),
        ("The team must review every release.", "Every release must be reviewed by the team."),
        ("Smoking is not allowed on site.", "The printer is on the second floor."),
        ("Nobody came.", "Nobody came."),
    ],
    ids=" ".join,
)
def test_other_pairs_are_left_to_epr(nlp, pair):
    doc = nlp(pair)
    assert doc._.explanation.reasoner == "epr"
    assert not doc.spans["steps"]


WORDS = """no not n't all every some any only if unless must may except without than or and that who
the a dog dogs cat runs run chased is at least three 10 MB , . never nobody of to including"""
SIDE = st.lists(st.sampled_from(WORDS.split()), min_size=1, max_size=9).map(" ".join)


@given(SIDE, SIDE)
def test_any_pair_gets_a_proof_that_replays_and_covers_every_new_word(forced, premise, hypothesis):
    record = forced((premise, hypothesis))._.explanation.to_dict()
    assert_replays(record)
    for own, other in (("premise", hypothesis), ("hypothesis", premise)):
        covered = " ".join(link[own]["text"] for link in record["links"] if link[own])
        own_words, others = (set(re.findall(r"[\w']+", text)) for text in (record[own], other))
        assert own_words - others - {"not", "n't"} <= set(re.findall(r"[\w']+", covered))


def test_the_noun_changes_under_the_quantifier_that_stands_at_that_step(nlp):
    doc = nlp(("All animals run.", "Some dogs run."))
    steps = [
        (link["hypothesis"]["text"], link["relation"], link["polarity"], link["state"])
        for link in doc._.explanation.to_dict()["links"]
    ]
    assert steps == [
        ("dogs", "reverse_entailment", "down", "forward_entailment"),
        ("Some", "forward_entailment", "up", "forward_entailment"),
    ]
    assert [span.text for span in doc.spans["steps"]] == ["dogs", "Some"]


def test_a_lost_exclusion_is_left_to_epr(nlp):
    doc = nlp(("All bottles are full.", "Some bottles are empty."))
    assert (doc._.explanation.reasoner, doc._.label) == ("epr", "contradiction")


def test_exchanging_the_sides_gives_the_converse(forced):
    model = forced.get_pipe("natlog_reasoner").model
    docs = forced.pipe([("He ate a pear.", "He ate a plum."), ("He ate a plum.", "He ate a pear.")])
    logits = model.predict([(doc, plan_edits(doc, always=True).edits) for doc in docs])
    converse = [RELATIONS.index(CONVERSE[relation]) for relation in RELATIONS]
    assert logits[0] == pytest.approx(logits[1][converse], abs=1e-3)


def test_it_overfits_saves_and_reloads(tmp_path):
    gold = {
        ("He owns no animal.", "He owns no dog."): "entailment",
        ("He eats no apples.", "He eats no fruit."): "neutral",
        ("The bottle is full.", "The bottle is empty."): "contradiction",
    }
    nlp = blank_pair_pipeline()
    parser, reasoner, _ = map(nlp.add_pipe, ("pair_parser", "natlog_reasoner", "verdict"))
    examples = []
    for pair, label in gold.items():
        predicted, reference = (parser(nlp.make_doc("\u2029".join(pair))) for _ in range(2))
        reference.cats = {label: 1.0}
        examples.append(Example(predicted, reference))
    spacy.util.fix_random_seed(0)
    reasoner.initialize(lambda: examples)
    with pytest.raises(spacy_epr.MissingComponentError, match="no trainer"):
        reasoner.update(examples)
    reasoner.initialize(lambda: examples, trainer=create_policy_trainer(knowledge_driven=False))
    optimizer = nlp.create_optimizer()
    optimizer.learn_rate = 0.02
    for _ in range(40):
        reasoner.update(examples, sgd=optimizer)
    nlp.to_disk(tmp_path)

    reloaded = spacy_epr.load(tmp_path)

    assert [doc._.label for doc in reloaded.pipe(gold)] == list(gold.values())
    assert "revision" in reloaded.get_pipe("natlog_reasoner").cfg
