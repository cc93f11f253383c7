from spacy_epr.doc.records.explanation import Explanation
from spacy_epr.doc.records.parts import Link, Phrase, Reasoner
from spacy_epr.logic.labels import Label
from spacy_epr.scoring.link_scores import cites_only_edits, count_word_links, link_scores


def test_links_are_scored_by_the_words_that_people_joined(english):
    sides = english("The dog chased a cat")[:], english("A hound ran home")[:]
    ours = [
        (Phrase(0, 7, "The dog"), Phrase(0, 7, "A hound")),
        (Phrase(15, 20, "a cat"), Phrase(12, 16, "home")),
    ]
    counts = count_word_links(sides, ours, {(0, 0), (1, 1), (2, 2)})
    assert counts == {"theirs": 2, "found": 1, "ours": 2, "shared": 1}
    assert link_scores(counts) == {"word_links_found": 0.5, "links_that_people_make": 0.5}


def test_every_cited_phrase_must_hold_an_edit():
    def citing(*phrases):
        links = tuple(Link(None, phrase, Label.NEUTRAL, {}, True) for phrase in phrases)
        return Explanation("", "A red car stops", Label.NEUTRAL, {}, Reasoner.EPR, links)

    car, stops = Phrase(0, 9, "A red car"), Phrase(10, 15, "stops")
    outcomes = [
        cites_only_edits(citing(*cited), "A car stops") for cited in ([car], [car, stops], [])
    ]
    assert outcomes == [True, False, False]
