"""The part of a message that may last, and how well it would do as a rule. A guess, which only ranks."""

from memvet.features.learn.restating import terms_of
from memvet.language.cues.hints import HINTED, lasting, score_of
from memvet.language.cues.speech import ITEM, Sentence, before_paste, sentences
from memvet.language.patterns import narrow, regex
from memvet.language.prompts import is_prose
from memvet.language.terms import is_unspaced
from memvet.language.vocabulary import GENERIC_WORDS

LIKELY = 1.5  # the least score that is some sign of lasting
LONGEST = 400
_TOGETHER = 200  # characters within which two rules, and what is between them, make one row
_BRIEF = 120  # bytes: about twenty words in either language
_PASTED = 1_000
# What ties a sentence to the one before.
_OPENING = (
    rf"^(?:\W*?(?:{ITEM})|[.\s]+(?= )|(?:oh|ok|okay|yeah?|hm+|lol|also|and|but|then)\b,? "
    r"|(?:no|nope|nah|yes|wait|again|well|so|另外|还有|此外|不对|好的)[,:]|\s)+"
)
_LEADS_ON = r"(?::|\b(?:following|these)(?: \w+)?|以下\S{0,4}|如下)\s*$"
_POINTS_BACK = r"\b(?:do|doing) (?:this|that|it)\b|\bremember th(?:is|at)(?: for\b|\W*$)|[这這][样樣么麼]做|再[这這][样樣]"
# Each counts once. A rule stands alone, so it points at nothing, and asks for nothing now.
_SIGNS = (
    (
        -1.0,
        r"\b(?:th(?:is|ese|ose)(?! (?:repo|project|code))|here|(?<!from )now)\b|\bthat\W*$|\[image"
        r"|^(?:\S+ ){0,3}(?:its?|them|they)\b"
        r"|[这這那][个個里裡样樣些](?!项目|仓库)|[如看][图圖]",
    ),
    (
        -1.5,
        r"\b(?:i need|i get|can you|help me|give me|trying to|when i|\w{3,}ing (?:anything|any))\b|\bi think\b"
        r"|[帮幫]我|[吗嗎]|是否|什[么麼]|如何|是不是",
    ),
)
# Most rules are about how the work is done, and most passing remarks about the product.
_OF_THE_WORK = (
    r"\b(?:commit|push|test|build|deploy|lint|branch|rule|folder|director|librar|comment)"
    r"|提交|[测測][试試]|部署|分支|注释|回[复答]"
)


def statement(message: str) -> str:
    """Word for word: a rule is often one sentence of a message about something else."""
    said = sentences(message)
    best = lasting(own := before_paste(said))
    return _part(said, own, best.sentence) if best.score >= LIKELY else message


def weight_of(message: str) -> float:
    """The hint's score, less for what makes a poor rule. One with a sign stays ahead of those with none."""
    said = sentences(message)
    best = lasting(own := before_paste(said))
    if best.score < LIKELY:
        return best.score
    text = narrow(_part(said, own, best.sentence))
    score = best.score + sum(weight for weight, sign in _SIGNS if regex(sign).search(text))
    score += best.score >= HINTED and bool(regex(_OF_THE_WORK).search(text))
    # A long sentence holds cues by chance, and a long message is mostly pasted.
    score -= max(len(best.sentence.encode()) / _BRIEF - 1, 0) * 1.5 + 2 * (len(message) > _PASTED)
    score -= 2 * (not _names_something(text) or text.endswith(":") or not is_prose(text))
    return max(score, 1 + best.score / 100)


def _part(said: list[Sentence], own: list[Sentence], best: str) -> str:
    first = last = [each.text.strip() for each in own].index(best)
    strong = [first, *(at for at, each in enumerate(own) if score_of(each) >= HINTED)]
    if len(_joined(own[min(strong) : max(strong) + 1])) <= _TOGETHER:
        first, last = min(strong), max(strong)
    # "Remember these:" has its rules after it, and "never do that again" before it.
    while (
        regex(_LEADS_ON).search(said[first].own)
        and (following := said[last + 1 : last + 2])
        and regex(ITEM).match(following[0].own)
        and len(_joined(said[first : last + 2])) <= LONGEST
    ):
        last += 1
    part = _joined(said[first : last + 1])
    if regex(_POINTS_BACK).search(part) or not _names_something(part):
        first = next((at for at in range(first) if len(_joined(said[at : last + 1])) <= LONGEST), first)
    part = _joined(said[first : last + 1])
    opening = regex(_OPENING).match(narrow(part))
    return part[opening.end() :] or part if opening and "\n" not in part else part


def _joined(said: list[Sentence]) -> str:
    return "".join(each.text for each in said).strip()


def _names_something(text: str) -> bool:
    return any(len(term) > 1 or not is_unspaced(term) for term in terms_of(text) - GENERIC_WORDS)
