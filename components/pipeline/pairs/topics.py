"""Whether two sentences are about the same thing, without which neither contradicts the other."""

from collections.abc import Iterable

from spacy.tokens import Span, Token

from ...english.operators.polarity import denying_words
from ...english.quantities.extraction import find_quantities
from ...english.syntax.content import content_stems, is_content, lemma, stem, subject_of
from ...english.syntax.roles import AGENT, arguments, naming_stems
from ...proofs.quantities.relating import relate_quantities

# They turn up in rules about anything.
_RULE_WORDS = frozenset(
    """allow permit require prohibit forbid need oblige entitle mandatory optional use
    maximum minimum""".split()
)


def share_topic(premise: Span, hypothesis: Span, synonyms: Iterable[Span] = ()) -> bool:
    """`synonyms` are phrases of either side that have an equal in the other, in other words."""
    figures = find_quantities(premise), find_quantities(hypothesis)
    in_figures = {index for side in figures for figure in side for index in figure.tokens}
    first, second = (
        [t for t in side if is_content(t) and t.i not in in_figures and lemma(t) not in _RULE_WORDS]
        for side in (premise, hypothesis)
    )
    shared = content_stems(first) & content_stems(second)
    shared |= content_stems(token for span in synonyms for token in span if token in first + second)
    subjects = [head for side in (premise, hypothesis) if (head := _subject(side)) is not None]
    if not shared:
        return any(head.pos_ == "PRON" and head.tag_ == "PRP" for head in subjects)
    nouns = [head for head in subjects if is_content(head)]
    own_words = content_stems(first + second) - shared
    if len(nouns) == 2 and _name_different_things(nouns[0], nouns[1], shared, own_words):
        return False
    if any(relate_quantities(x, y) for x in figures[0] for y in figures[1]):
        return True
    # One thing can be under two rules: each with its own verb and its own object.
    is_rule = any(denying_words(s) or any(t.tag_ == "MD" for t in s) for s in (premise, hypothesis))
    in_subjects = content_stems(token for head in subjects for token in head.subtree)
    own = [[token for token in side if stem(token) not in shared] for side in (first, second)]
    return not (is_rule and shared <= in_subjects and all(len(words) > 1 for words in own))


def only_swap_parties(premise: Span, hypothesis: Span) -> bool:
    """Two rules with their parties exchanged can both hold. Two accounts of one event cannot."""
    tags = {token.tag_ for side in (premise, hypothesis) for token in side}
    if tags & {"VBD", "VBG", "JJR", "RBR"} and "MD" not in tags:
        return False
    denials = denying_words(premise) | denying_words(hypothesis)
    first, second = (
        sorted(stem(t) for t in side if is_content(t) or t.i in denials)
        for side in (premise, hypothesis)
    )
    verbs = premise.root, hypothesis.root
    have_agents = all(AGENT in arguments(verb) for verb in verbs)
    return first == second and have_agents and not _same_agent(*verbs)


def _subject(side: Span) -> Token | None:
    root = side.root
    subject = subject_of(root)
    if subject is not None and not is_content(subject):
        # "All of our servers"
        inner = (t for child in subject.rights if child.lower_ == "of" for t in child.rights)
        return next(inner, subject)
    return root if subject is None and root.pos_ in ("NOUN", "PROPN") else subject


def _name_different_things(first: Token, second: Token, shared: set[str], own: set[str]) -> bool:
    names = naming_stems(first), naming_stems(second)
    if stem(first) == stem(second):
        # "The session timeout" and "the connection timeout"
        return all(name & own for name in names)
    return not any(name & shared for name in names)


def _same_agent(stated: Token, claimed: Token) -> bool:
    """Whether the claimed verb's agent is named in full by the stated verb's."""
    theirs, ours = (arguments(verb).get(AGENT) for verb in (stated, claimed))
    return theirs is not None and ours is not None and naming_stems(ours) <= naming_stems(theirs)
