from collections import Counter

from spacy_epr.logic.labels import Gold
from spacy_epr.logic.natlog.relations import ALT, EQ, FWD, REV
from spacy_epr.models.encoders.cross_encoder import shared_cross_encoder
from spacy_epr.training.corpora.public_corpora import LabelledPair
from spacy_epr.training.corpora.relation_corpus import corpus_docs
from spacy_epr.training.corpora.shards import parsing_pipeline
from spacy_epr.training.generated.lexical_pairs import lexical_pairs


def test_generated_pairs_have_their_relation(english, wordnet):
    pairs = list(lexical_pairs([english("It is a dog.")] * 40, wordnet, {"animal", "poodle"}))
    relations = {pair.hypothesis: pair.relation for pair in pairs}
    assert relations["It is an animal."] is FWD
    assert {FWD, REV, ALT} <= set(relations.values())
    assert max(Counter(pair.relation for pair in pairs).values()) <= 12


def test_no_word_under_an_operator_is_changed(english, wordnet):
    assert not list(lexical_pairs([english("It is not a dog.")] * 10, wordnet, ()))


def test_only_pairs_that_can_teach_the_head_are_kept():
    rows = [
        LabelledPair(("A poodle runs.", "A dog runs."), Gold.ENTAILMENT),
        LabelledPair(("He sits on a sofa.", "He sits on a couch."), Gold.ENTAILMENT),
        LabelledPair(("A black dog runs.", "A dog runs."), Gold.ENTAILMENT),
        LabelledPair(("Exactly two dogs run.", "Exactly two cats run."), Gold.CONTRADICTION),
    ]
    docs = corpus_docs(parsing_pipeline(), rows, shared_cross_encoder().classify)
    assert [doc.spans["sides"].attrs["relation"] for doc in docs] == [FWD, EQ]
