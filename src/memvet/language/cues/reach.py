"""How far a request reaches: the list under it, the paragraph before it, and the sentences that limit it."""

from memvet.language.cues.keeping import KEEP, is_bare_cue
from memvet.language.cues.speech import HIDDEN, ITEM, Sentence
from memvet.language.cues.wording import (
    CONDITION,
    NOTHING,
    STOPS,
    after_fillers,
    clause_of,
    for_script,
    may_hold,
)
from memvet.language.patterns import narrow, regex

# A second request in the same sentence.
_AGAIN = r"(?:[,;]|,? and)(?: also| please)* remember that |[,;](?:另外|还有|也|再|请)*记住[:,]?"
# A sentence that narrows the one before it.
_QUALIFIER = (
    r"[\s(*—-]*(?:(?:but|except|unless|only|however|though|although|until|provided|providing|assuming|otherwise|or|not"
    r"|never|excluding|apart from|other than|as long as|so long as|that said|that is|i mean"
    r"|at least|just (?:for|in|on|when|not)"
    r"|and (?:only|never|not)|if|when(?! (?:you're |you are )?(?:done|finished)\b)|whenever|save for|i\.e)\b"
    r"|(?:this|that|it)(?: rule)?(?:'s| is| does| will)?(?: only| just| not|n't| appl| holds| goes for)"
    r"|(?:for|in|on|during)\b[^,]{0,80}$"
    r"|但|不过|可是|然而|除|只|仅|前提|否则|或者|当然|不包括|不含|这条|这只|如果|要是|假如|若)"
    r"|.{0,200}?(?:\b(?:exceptions?|exempt|(?:is|are) different|excepted|excluded|though\W*$"
    r"|only\W*$)|除外|例外|不适用|为止|不算)"
)
_EXCEPTION = r"(?:but|except|unless|however)\b|但|不过|除非|除了"
_NEW_ERRAND = r"(?:now|next|then|please|anyway|can you|could you|let's)\b|现在|接下来|帮我|请|然后"
_SCOPE_BEFORE = r"\b(?:only|unless|hypothetical\w*|suppose|imagine|pretend)\b|仅|只限|只适用|只针对|假设|假装"


def clauses_of(rest: Sentence, said: list[Sentence], index: int) -> list[str]:
    if rest.own.strip(STOPS):
        return [clause_of(rest), *map(clause_of, _halves(rest))]
    if said[index].own.rstrip().endswith(":"):
        return _items(said[index + 1 : index + 200]) or [""]
    # "Remember that." points back, and no one can tell how far: so at the whole paragraph.
    paragraph = ""
    for earlier in reversed(said[max(0, index - 20) : index]):
        if (
            earlier.is_question
            or not earlier.own.strip(HIDDEN + STOPS)
            or (paragraph and "\n\n" in earlier.own)
        ):
            break
        paragraph = earlier.text + paragraph
    paragraph = after_fillers(Sentence(paragraph, narrow(paragraph))).text
    return [paragraph.strip(STOPS) or _announced(said[index], said[index + 1 :])]


def _halves(rest: Sentence) -> list[Sentence]:
    """Two requests in one sentence, if neither limits the other."""
    again = may_hold("remember|记住", rest) and regex(_AGAIN).search(rest.own)
    if not again:
        return []
    first, second = rest[: again.start()], rest[again.end() :]
    limited = regex(CONDITION).search(rest.own) or regex(_QUALIFIER).match(second.own)
    return [] if limited else [first, second]


def _announced(cue: Sentence, after: list[Sentence]) -> str:
    """The one sentence that follows an opening "Remember this."."""
    if len(after) != 1 or may_hold("that| it", cue) or after[0].is_question:
        return ""
    return "" if regex(_NEW_ERRAND).match(after[0].own) else clause_of(after[0])


def _items(following: list[Sentence]) -> list[str]:
    items: list[str] = []
    previous = ""
    for sentence in following:
        marker = regex(ITEM).match(sentence.own)
        start = marker.end() if marker else 0
        # A sentence on the same line, an indented one, and one under "never do these:" belong to the item.
        if items and (not previous.endswith("\n") or items[-1].rstrip().endswith((":", "："))):
            items[-1] += sentence.text
        elif items and regex(_QUALIFIER).match(sentence.own) and not marker:
            return []
        elif items and regex(_EXCEPTION).match(sentence.own, start):
            items[-1] += sentence.text
        elif marker:
            items.append(sentence.text[start:])
        else:
            break
        previous = sentence.own
    return [item.strip(STOPS) for item in items]


def heads_list(sentence: Sentence) -> bool:
    return sentence.own.rstrip().endswith(":") and is_bare_cue(sentence)


def narrowing(after: list[Sentence]) -> str:
    """The following sentences, as far as the last that sets a condition or makes an exception."""
    reach = 0
    for count, later in enumerate(after, 1):
        if regex(_QUALIFIER).match(later.own):
            reach = count
        elif regex(_NEW_ERRAND).match(later.own):
            break
    return "".join(later.text for later in after[:reach])


def lead_in(said: list[Sentence], index: int) -> str:
    """The words before a sentence that limit it: the head of its list, or "This is for X only."."""
    if regex(ITEM).match(said[index].own):
        near = reversed(said[max(0, index - 50) : index])
        head = next((earlier for earlier in near if not regex(ITEM).match(earlier.own)), NOTHING)
        return head.text if head.own.rstrip().endswith(":") and not is_bare_cue(head) else ""
    before = said[index - 1] if index else NOTHING
    limits = (
        index
        and regex(_SCOPE_BEFORE).search(before.own)
        and not any(regex(pattern).search(before.own) for pattern in for_script(KEEP, before))
    )
    return before.text if limits and not is_bare_cue(said[index]) else ""
