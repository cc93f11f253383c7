"""What a chat answer says besides its claims. Whatever fits none of these frames is checked."""

import re
from collections.abc import Container

from spacy.lang.en.stop_words import STOP_WORDS

from ....reading.terms import content_terms, find_words
from ....reading.text.ticks import NEGATION
from ....reading.text.traced import Traced
from .references import IS_REFERENCE, SOURCES

_COURTESY = (
    r"(?:sure(?: thing)?|certainly|of course|absolutely|okay|ok|alright|no problem|got it"
    r"|(?:hi|hello|hey|dear)(?: \w+)?|good (?:morning|afternoon|evening|luck)"
    r"|(?:(?:that(?:'s| is)|what) an? )?(?:\w+ )?(?:great|good|excellent|interesting) question"
    r"|(?:thanks|thank you)(?: (?:so|very) much)?(?: for (?:your|the|asking|reaching|contacting"
    r"|getting)(?: [a-z]+){0,3})?|you(?:'re| are) welcome|(?:i'm |i am )?(?:sorry|afraid)"
    r"|i apologi[sz]e(?: for (?:the|any) \w+)?|my apologies|unfortunately|enjoy|cheers"
    r"|(?:best|kind|warm) (?:regards|wishes)|have a \w+ day|in (?:summary|short|conclusion)"
    r"|to (?:summari[sz]e|sum up|answer your question)|as an ai(?: language model| assistant)?"
    r"|(?:and )?that's it|therefore|however|additionally|overall|(?:please )?note)"
)
_OPENING = re.compile(
    rf"{_COURTESY}(?:[,:!.]+(?: but\b)?(?: |$)| [–—-] |\W*$)|(?:please )?note that ", re.IGNORECASE
)
_ASK = (
    r"(?:(?:please|just) )*(?:let (?:me|us) know|(?:feel free|(?:do not|don't) hesitate) to "
    r"(?:ask|reach out|let|get in touch|contact (?:me|us))"
    r"|ask(?: me\b| away|\W*$)|tell me|provide (?:me|more))"
)
_I = r"i(?:'m|'d|'ll| am| would| will| can| could)(?: be)?"
_OFFER = re.compile(
    rf"(?:(?:if|should) (?:you|there)[^,]*,? )?(?:{_ASK}|(?:{_I} )?(?:more than )?(?:happy|glad"
    rf"|here) to (?:help|assist|answer|explain)|{_I} (?:help|assist|try|summari[sz]e|explain))"
    r"|(?:i )?hope (?:this|that|it|these|you)\b|let(?: me|'s) (?:help|explain|check|look|break"
    r"|summari[sz]e|walk|take a look|go through)",
    re.IGNORECASE,
)
_TELL = (
    r"(?:mention|provide|specify|contain|say|state|include|give|discuss|address|cover|explain"
    r"|offer|answer|describe|indicate|have (?:\w+ )?information)"
)
_TOLD = r"(?:mentioned|provided|specified|stated|given|found|discussed|addressed|covered)"
_NOT_FOUND = re.compile(
    r"(?:i(?:'m| am| was)? ?(?:could|can|do|did|was)? ?(?:n't|'t|not|unable|not able)(?: able)?"
    r"(?: to)? (?:\w+ly )?(?:find|answer|locate|see|know|determine|say|tell|confirm|provide|sure"
    r"|help|have (?:\w+ ){0,3}(?:information|details|access|context|data))\b"
    r"|i (?:found|have|see) no (?:\w+ )?(?:information|mention|details)"
    r"|(?:it is |it's )?(?:unable|not possible|impossible) to (?:answer|determine)"
    rf"|{SOURCES} do(?:es)? ?(?:not|n't) (?:\w+ly )?{_TELL}|none of {SOURCES} {_TELL}"
    r"|(?:there(?: is|'s| was) )?(?:no|not enough|insufficient)"
    r"(?: specific| relevant| further| additional| other| explicit| direct| clear)?"
    rf" (?:information|mention)(?: (?:is |was )?(?:{_TOLD}|available|about|on|of|in|regarding|to)\b"
    r"|\W*$)"
    r"|(?:(?! (?:is|are|was|were|has|have|and|but) )[^,;]){1,120}"
    rf" (?:is|are|was|were) ?(?:not|n't) (?:\w+ly )?{_TOLD} (?:in|by) {SOURCES})"
    r".*?(?:$|(?:,? (?:but|although|though|because|except that)\b|[,;] however\b,?|;|, (?=so |and )"
    r"| [–—-] |—) ?)",
    re.IGNORECASE,
)
_PRESENTING = re.compile(
    r"(?:here(?:'s| is| are)|below (?:is|are)|(?:the )?following (?:is|are)(?= an? | some| the))"
    r"\b ?",
    re.IGNORECASE,
)
_LENGTH = re.compile(r"\b\d+[ -](?:words?|sentences?|bullets?)\b|word count:? \d+", re.IGNORECASE)
_COUNT = re.compile(rf"[(\[]?(?:{_LENGTH.pattern})[)\].]*", re.IGNORECASE)
_SAYS_MORE = re.compile(r"[\d@]|: |, (?:which|as|who)\b|\b(?:since|because)\b")
_AFFIRMS = re.compile(r"(?:absolutely|of course|certainly|sure)\W*", re.IGNORECASE)
# Words for the exchange itself, and not for what it is about.
_TALK = {
    word.term
    for word in find_words(
        """summary summarize summarise overview answer question response information detail point
        key main brief briefly short concise quick simple objective news article text document
        passage source context data structured json format provided given based following follows
        requested asked found step tl dr conclusion introduction result finding takeaway highlight
        reference citation note breakdown explanation list need know rewritten possible
        approximately exactly written local business"""
    )
}


_SOCIAL = {
    word.term
    for word in find_words(
        """glad happy pleased sorry help helpful useful good great fair interesting understand
        appreciate concern confusion patience time look check search read review rundown recap
        clarify clear"""
    )
}
_PERSONAL = re.compile(r"(?:i|here|glad|happy|sorry|hope|that's|that is|what an?)\b", re.IGNORECASE)


def without_filler(sentence: Traced) -> Traced:
    """What is left to check, which may be nothing."""
    while (start := _filler_end(sentence.text.replace("’", "'"))) and start < len(sentence):
        sentence = sentence[start:].stripped()
    return sentence[:0] if start or not any(map(str.isalnum, sentence.text)) else sentence


def as_reply(answer: Traced) -> Traced | None:
    """What is filler among other lines may be the whole reply to a question."""
    if _AFFIRMS.fullmatch(answer.text):
        return Traced.added("Yes", answer.extent())
    return answer if _COUNT.fullmatch(answer.text) or IS_REFERENCE.fullmatch(answer.text) else None


def presented(lead_in: str) -> str | None:
    """ "Here are the banned items:" -> "the banned items:"."""
    frame = _PRESENTING.match(lead_in.replace("’", "'"))
    return lead_in[frame.end() :] if frame else None


def is_talk(text: str, more: Container[str] = ()) -> bool:
    """Whether it has no word but those for the exchange itself."""
    words = find_words(_LENGTH.sub("", text).replace("’", "'"))
    return all(
        w.term in _TALK or w.term in more or w.text.lower().partition("'")[0] in STOP_WORDS
        for w in words
    )


def _filler_end(text: str) -> int:
    if re.search(r"\?[)\]*]*$", text[-4:]) or _COUNT.fullmatch(text):
        return len(text)
    if match := _OPENING.match(text) or _NOT_FOUND.match(text):
        return match.end()
    head, colon, _ = text.partition(": ")
    if _OFFER.match(text) and not _SAYS_MORE.search(_LENGTH.sub("", text)):
        return len(text)
    is_social = head.lower().startswith("here") or content_terms(head) & (_SOCIAL | _TALK)
    if _PERSONAL.match(head) and is_social and not NEGATION.search(head) and is_talk(head, _SOCIAL):
        return len(head) + len(colon)
    is_about_talk = any(word.term in _TALK for word in find_words(head))
    if (colon or text.endswith(":") or _PRESENTING.match(head)) and is_about_talk and is_talk(head):
        return len(head) + len(colon)
    return 0
