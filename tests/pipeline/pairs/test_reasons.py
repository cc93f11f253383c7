from pathlib import Path

import pytest
import spacy
from spacy.tokens import DocBin

import spacy_epr
from spacy_epr.scoring.faithfulness import links_imply_verdict
from spacy_epr.training.corpora.public_corpora import Split, read_split

NET = ("Several men pull in a fishing net.", "One man holds the net.")
REPORTED = ("Police claimed that the bridge collapsed.", "The bridge collapsed.")
MISJUDGED = pytest.mark.xfail(reason="small gives this pair another verdict")


@pytest.mark.parametrize(
    "case",
    [
        pytest.param(
            "Anna is taller than Ben. / Ben is shorter than Anna. / "
            "Entailment, because ‘taller’ entails ‘shorter’ once ‘Anna’ and ‘Ben’ change places.",
            marks=MISJUDGED,
        ),
        "Anna sold a car to Ben. / Ben bought a car from Anna. / "
        "Entailment, because ‘sold’ entails ‘bought’ once ‘Anna’ and ‘Ben’ change places.",
        "She forgot to lock the door. / She locked the door. / "
        "Contradiction, because ‘forgot to lock’ contradicts ‘locked’.",
        "We have plenty of chairs. / There is not enough seating. / "
        "Contradiction, because ‘plenty of chairs’ contradicts ‘not enough seating’.",
        "It might rain tomorrow. / It will rain tomorrow. / "
        "Neutral, because ‘might rain’ does not establish ‘will rain’.",
        pytest.param(
            "Police announced that the bridge collapsed. / The bridge collapsed. / "
            "Neutral, because in the premise it is only reported (‘announced’).",
            marks=MISJUDGED,
        ),
        "Police claimed that the bridge collapsed. / The bridge collapsed. / "
        "Neutral, because in the premise it is only reported (‘claimed’).",
        "If the actor danced, the chef retired. / The actor danced. / "
        "Neutral, because in the premise it is only conditional (‘If’).",
        "A girl in a red coat is feeding ducks. / A girl is feeding birds. / "
        "Entailment, because ‘ducks’ entails ‘birds’.",
    ],
)
def test_the_reason_names_the_difference(nlp, case):
    premise, hypothesis, reason = case.split(" / ")
    doc = nlp((premise, hypothesis), disable=["natlog_reasoner"])
    assert doc._.explanation.to_dict()["reason"] == reason


def test_a_phrase_may_have_several_partners_or_none(nlp):
    doc = nlp(("The house of the mayor burned.", "The mayor's house burned after a long party."))
    house, party = doc.spans["phrases"][3], doc.spans["phrases"][-1]
    links = [k for k in doc._.explanation.links if k.hypothesis and k.hypothesis.text == house.text]
    assert {link.premise.text for link in links} == {"The house", "of the mayor"}
    assert house._.partner.text == links[0].premise.text
    assert (party._.partner, party._.label) == (None, "neutral")


def test_verify_adds_the_tested_repair(nlp, verifying):
    assert "repair" not in nlp(NET)._.explanation.to_dict()
    doc = verifying(NET)
    repair = {"hypothesis": "Several men holds the net.", "label": "entailment"}
    assert doc._.explanation.to_dict()["repair"] == repair
    assert "Change ‘One man’ to ‘Several men’ and it follows." in spacy_epr.render(doc)
    (stored,) = DocBin().from_bytes(DocBin(docs=[doc]).to_bytes()).get_docs(nlp.vocab)
    assert stored._.explanation.to_dict() == doc._.explanation.to_dict()


def test_links_that_a_repair_leaves_alone_are_entailed_if_it_then_follows(verifying):
    pair = ("The house of the mayor burned down.", "The mayor's house was never damaged.")
    links = verifying(pair)._.explanation.links
    assert [link.label for link in links] == ["entailment", "entailment", "contradiction"]


def test_a_reason_without_a_repair_is_unconfirmed_unless_it_is_an_entailment(verifying):
    open_pair, entailed = verifying.pipe([REPORTED, ("A dog runs.", "An animal moves.")])
    for doc, unconfirmed in ((open_pair, True), (entailed, False)):
        record = doc._.explanation.to_dict()
        assert (record["repair"], "unconfirmed" in record["reason"]) == (None, unconfirmed)


def test_on_real_pairs_verify_keeps_the_verdict_and_its_repairs_hold(nlp, verifying, data_dir):
    pairs = [pair for pair, _ in read_split(data_dir, Split.MNLI_TRAIN, 60)]
    repaired = 0
    for plain, doc in zip(nlp.pipe(pairs), verifying.pipe(pairs), strict=True):
        explanation = doc._.explanation
        assert doc.cats == pytest.approx(plain.cats, abs=1e-4)
        assert links_imply_verdict(explanation)
        assert all(
            k.label is explanation.label for k in explanation.links if k.decisive and not k.step
        )
        assert all(span._.label for span in doc.spans["phrases"])
        if repair := explanation.repair:
            repaired += 1
            assert nlp((explanation.premise, repair.hypothesis))._.label == repair.label
            assert repair.label != explanation.label
    assert repaired >= 30


def test_a_repair_that_would_be_too_long_is_passed_over(verifying):
    filler = "It rained. " * 163
    pair = (f"{filler}Several extraordinarily exhausted Kyrgyzstani fishermen pull.", "One pulls.")
    assert verifying.get_pipe("phrase_aligner").encoder.count_pieces(*pair) > 500
    assert verifying(pair)._.explanation.verified


def test_verify_is_saved_and_works_in_workers_and_on_a_released_pipeline(verifying, tmp_path):
    verifying.to_disk(tmp_path)
    docs = spacy.load(tmp_path).pipe([NET, NET], n_process=2, batch_size=1)
    released = spacy_epr.load(Path(__file__).parents[2] / "release/1/pipeline", verify=True)
    assert all(doc._.explanation.repair for doc in (*docs, released(NET)))
