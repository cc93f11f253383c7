import numpy as np
import pytest
from spacy.training import Example

from spacy_epr.doc.pair import make_pair
from spacy_epr.logic.natlog.plans import Edit, Move, Plan
from spacy_epr.logic.natlog.relations import FWD, RELATIONS, REV, SOUND_JOIN, Context
from spacy_epr.pipeline.pairs.natlog_reasoner import Episode
from spacy_epr.training.policy_trainer import GOLD_RELATION, create_policy_trainer


def test_gradients_come_back_in_edit_order_and_aim_at_the_gold_relation(english):
    doc = make_pair(english("red dogs"), english("big cats"))
    doc.cats = {"neutral": 1.0}
    doc.spans["sides"].attrs[GOLD_RELATION] = REV.value
    edits = Edit(range(1), range(3, 4)), Edit(range(1, 2), range(4, 5), exact=REV)
    plan = Plan(edits, ((Move(1, ()), Move(0, (Context.NOT,))),))
    table = np.array([[0.2, 0.2, 0.2, 0, 0.2, 0, 0.2], np.eye(7)[2]], dtype=np.float32)
    trainer = create_policy_trainer(knowledge_driven=False)

    _, gradients = trainer([Episode(Example(doc, doc), plan, table)] * 300, SOUND_JOIN)

    open_edit, exact_edit = np.sum(gradients, axis=0)
    favoured = {RELATIONS[column].value for column in np.flatnonzero(open_edit < 0)}
    assert favoured == {"equivalence", FWD.value}
    assert not exact_edit.any()


@pytest.mark.parametrize(("propose_unaligned", "proposed"), [(True, 2), (False, 1)])
def test_a_phrase_without_a_partner_gets_a_proposal_only_if_asked(
    english, wordnet, propose_unaligned, proposed
):
    doc = make_pair(english("dogs"), english("red dogs outside"))
    doc.cats = {"neutral": 1.0}
    plan = Plan.in_order([Edit(range(1), range(2, 4)), Edit(range(0), range(4, 5))], [(), ()])
    episode = Episode(Example(doc, doc), plan, np.full((2, 7), 1 / 7, dtype=np.float32))
    trainer = create_policy_trainer(wordnet=wordnet, propose_unaligned=propose_unaligned)

    trainer([episode], SOUND_JOIN)

    assert trainer.statistics.to_dict()["end"]["proposed"][REV.value] == proposed
