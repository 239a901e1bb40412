"""Where a person may be meant in a statement. A word is not asked to look like a name: it must be known as a thing."""

import re
from collections.abc import Iterator
from functools import lru_cache
from itertools import pairwise
from typing import Literal, NamedTuple

from memvet.language.chinese import simplified
from memvet.language.given_names import has_a_given_name
from memvet.language.name_guesses import NOT_PEOPLE
from memvet.language.names import ALSO_WORDS, CHINESE_TITLES, GIVEN, HAN, SURNAMES, plain
from memvet.language.patterns import regex
from memvet.language.terms import search_terms
from memvet.language.vocabulary import BASE_FORMS, FUNCTION_WORDS, PARTICLES
from memvet.language.working_words import ordinary, software

_SOMEONE = (
    r"\b(?:s?he|him|his|hers?|(?:him|her)self|(?-i:(?:Mrs?|Ms|Miss|Dr|Prof)\.? [A-Z]\w+)|some(?:one|body) (?:on|in|at)"
    r"|wife|husband|son|daughter|\w*(?:mother|father|friend|woman)|mum|mom|dad|sister|brother|aunt|uncle|cousin"
    r"|niece|nephew|boy|girl|guy|lady|man(?! page)|boss|colleague|co-?(?:work|found)er|neighbou?r|intern"
    r"|my (?:partner|manager|lead|child|parents?))\b(?![-_/])"
    r"|(?<![其吉])[他她]|老[婆公板]|[妻儿孩]子|丈夫|女儿|[父母]亲|[爸妈姐哥弟妹叔姨舅爷奶嫂婆]|[朋室男女]友|同事|邻居|[某有]人"
)
_CODE = (
    r"`[^`]*`|(?<![!-~])[@.~-]*\w*(?:[/_=\\]|\w@|[a-z]\.[a-z]{2}|[a-z]\d|(?-i:[a-z]{3}[A-Z]))[!-+\--~]*"
    # To a coding agent, @ mostly names a file.
    r"|(?<![!-~])@[\w-]{1,100}(?:/|\.[a-z]{2})[!-+\--~]*"
)
_CLAUSE = (
    r"[,;:!?()。、—]|\.(?!\w)| - |因为|由于|但是?|所以"
    r"|\b(?:and|but|because|since|as|so|while|when|that|until|if|after|now)\b(?!')"
)
_WORD = r"@?[^\W\d_\u2e80-\U000323af]+(?:['-][a-zA-Z]+)*"
_ARTICLE = r"(?:(?:the|an?|my|our|your|one of|this)\s+)*"
_A_VERB = r"\w+(?:[^s]s|ed|ly|n't)|left|quit"
# In the singular, each of these may be one particular person.
_A_ROLE = r"client|owner|partner|member|author|vendor|contact|lead|admin|person|they|their"
_A_CALLING = r"\w+(?:[eo]r|ist|ant|ian|ee|man|lord)s?|C\wO|VP|PM"
_HAS_BEFALLEN = r"\b(?:had|got|was \w+ed|has been)\b|(?-i:[A-Z])\w+'s\b"
_BEFORE_A_PLACE = r"\bin (?-i:[A-Z]\w+ )*$"
_BEFORE_A_THING = (
    r"\b(?:in|into|at|via|on|through|us(?:e[sd]?|ing)|runs?|prefers?|over|the|an?|\d+)\s(?-i:[A-Z]\w+ )*$"
    r"|[用走在]\s?$"
)
# What shows that the word before is a noun in the plural, and no verb.
_AFTER_A_PLURAL = r" (?:are|were|have|go|must|should|can|cannot|may|need)\b"

# Less common, or the start of many words.
_RARER = (
    "邢裴佟翟聂岳祁阮倪庞殷柯穆缪樊娄卞邬涂詹俞鲁葛伍尤耿甄毕褚靳栾冉晏廉盛高方任程金白石钱常文安武严温康施万苗祝柳易毛史"
    "向牛龙洪章傅付段雷黎乔赖兰颜季庄关焦左路纪舒屈项欧梅童辛管宁凌霍谷曲席卫查麦简蓝闵费符游柴瞿迟刁桂冷艾车连芦苟楚朴敖"
)
_SURNAME = rf"(?:欧阳|司马|诸葛|上官|[{SURNAMES}{_RARER}])"
_A_NAME = (
    rf"[老小阿][{SURNAMES}{_RARER}{GIVEN}]|{_SURNAME}(?:{CHINESE_TITLES}|工)|{_SURNAME}{HAN}?[{GIVEN}]"
    rf"|[{SURNAMES}]{HAN}"
)
_LIKE_A_NAME = rf"{_SURNAME}|[老小阿]|(.)\1|.?[{GIVEN}莎娅妮丝斯尔姆]"
# How the words for people end.
_A_PERSON = r".[员师工长总人伙东士者监姆仔]|[医学先习]生|[经助]理|司机|保安|助手|领导|会计|秘书|主[任管]"
# What stands before the subject, or before a name.
_OPENING = (
    r"(?:我们?的?|咱们?|[这那]一?[个位]|[今明昨去][天年]|[上下这本每]个?[周月天年]|最近|现在|目前|以后)*"
)
_TO = "给跟和让找问约叫替陪"
# It tells what has befallen its subject, or what state that is in.
_BEFALLS = r"了|[^超通不]过|被|刚|又|正在|在[做吃休闹]|[^没所只]有[^效\d]"
_A_RULE = r"必须|一律|统一|不得|不超过|禁止|都要|按"

# It says what its subject is set to, or when it is: "the offsite is in Porto", 保修期是两年.
_SETS = (
    r"\b(?:is|are|was|\w+s) (?:(?:in|on|at|until|set to|the|an?) ){0,2}(?:\W?\d|(?-i:[A-Z][a-z])|one\b|two\b)"
    r"|^my (?:\w+ ){0,2}(?<![eo]r )is (?!in\b|on\b|off\b|\w+ing\b)|^我的.{1,4}是"
    r"|[是为在到]第?[\d一二两三四五六七八九十半百周]"
)

# The last four say how surely a word means a person, from least to most.
Sort = Literal["software", "stranger", "role", "unknown", "name", "likely"]


class Mentions(NamedTuple):
    is_sure: bool  # a pronoun, a title or a word such as "sister" says that there is someone
    likely: list[str]  # these look like people's names
    names: list[str]  # these too, and what is written like a name and is the subject
    unknown: list[str]  # these too, and any unknown word that stands where a person could
    has_a_role: bool  # "the client", who may be one person or any
    strangers: int  # how many of its other words are not those of work
    is_technical: bool


def mentions_in(text: str) -> Mentions:
    prose = regex(_CODE).sub(" code ", plain(text))
    clauses = list(map(str.strip, regex(_CLAUSE).split(prose)))
    found = [each for clause in clauses for each in _english(clause)]
    if not prose.isascii():
        known = (word for _, word in _split(simplified(prose)) if word not in PARTICLES)
        is_of_work = any(len(word) > 1 for word in known) or any(sort == "software" for _, sort in found)
        found += [each for clause in clauses for each in _chinese(clause, is_of_work)]

    def of(*sorts: Sort) -> list[str]:
        return list(dict.fromkeys(word for word, sort in found if sort in sorts))

    unknown = of("likely", "name", "unknown")
    return Mentions(
        is_sure=bool(regex(_SOMEONE).search(simplified(prose))),
        likely=of("likely"),
        names=of("likely", "name"),
        unknown=unknown,
        has_a_role=bool(of("role")),
        strangers=len({*unknown, *of("stranger")}) - len(of("likely") or unknown[:1]),
        is_technical=bool(of("software")),
    )


def is_like_a_name(word: str) -> bool:
    if word.isascii():
        return word.istitle() and word.isalpha() and not word.endswith("s")
    return bool(re.match(f"{_LIKE_A_NAME}|{_A_PERSON}", word))


def _english(clause: str) -> Iterator[tuple[str, Sort]]:
    words = list(re.finditer(_WORD, clause))
    subject = _subject(clause, words)
    for found in words:
        word, before = found[0].removesuffix("'s"), clause[max(found.start() - 40, 0) : found.start()]
        if sort := _sort(word, before, clause, acts=found is subject or word != found[0]):
            yield word, sort


def _sort(word: str, before: str, clause: str, acts: bool) -> Sort | None:
    """None for an ordinary word. One that `acts` is the subject, or has an 's."""
    lower, is_capital = word.lower(), word[0].isupper() and not word.isupper()
    is_known, is_software = _looked_up(word)
    if is_software and not (acts and lower in ALSO_WORDS):
        return "software"
    stands_out = is_capital and before and lower not in NOT_PEOPLE and not _leads_to_a_thing(before)
    # "Mark the ticket" and "bill by the hour" are orders.
    is_named = is_capital and (before or not is_known) and not regex(_BEFORE_A_PLACE).search(before)
    is_given = has_a_given_name(word) and (acts or is_named)
    is_a_handle = word[0] == "@" and not regex(r"(?:\b(?:use|using|in)|[用在]) ?$").search(before)
    if is_given or is_a_handle or (is_capital and lower in ALSO_WORDS and (acts or stands_out)):
        return "likely"
    if acts and _is_a_role(word, is_known):
        return "role" if is_known else "name"
    if is_known:
        return None
    if not acts or word.isupper():
        return "unknown" if stands_out and not regex(r"(?:i|my)\b").match(clause) else "stranger"
    is_bare = is_capital or bool(not before and regex(r"\S+ (?:ha[sd]|is|was|got)\b").match(clause))
    if regex(_HAS_BEFALLEN).search(clause):
        return "name"
    if regex(_SETS).search(clause):
        return "unknown" if is_bare else "stranger"
    return "name" if is_bare and not lower.endswith("s") else "unknown"


def _is_a_role(word: str, is_known: bool) -> bool:
    """ "Accountant" has the stem of a known word, and "number" only ends as a calling does."""
    is_derived = search_terms(word) != [word.lower()] if is_known else not word.istitle()
    return bool(regex(_A_ROLE).fullmatch(word) or (is_derived and regex(_A_CALLING).fullmatch(word)))


@lru_cache(maxsize=20_000)
def _looked_up(word: str) -> tuple[bool, bool]:
    """Whether it is an ordinary word, and whether one of software."""
    stems = {stem for part in word.split("-") for stem in search_terms(part)}
    is_known = word.lower() in NOT_PEOPLE or stems <= ordinary() or stems <= NOT_PEOPLE
    return is_known, bool(stems) and stems <= software()


def _leads_to_a_thing(before: str) -> bool:
    if regex(r"\b(?:is|by|with|to) $|给 ?$").search(before):
        return not software().isdisjoint(search_terms(before))
    return bool(regex(_BEFORE_A_THING).search(before))


def _subject(clause: str, words: list[re.Match[str]]) -> re.Match[str] | None:
    """The last word before a verb in the singular or the past. An order has none, and a plural is nobody."""
    article = regex(_ARTICLE).match(clause)
    words = [each for each in words if article and each.start() >= article.end()][:6]
    if not words or words[0][0].lower() in FUNCTION_WORDS - {"will", "may", "they", "their"}:
        return None
    for word, following in pairwise(words if clause.isascii() else ()):
        after = following[0].lower()
        if regex(rf"\w+s{_AFTER_A_PLURAL}|are\b").match(clause, following.start()):
            return None
        if after in ("the", "a", "an"):
            # In "Dmitriy hurt a knee" the word before is a verb, whose ending does not show it.
            return words[0] if word is not words[0] else None
        if after in FUNCTION_WORDS or after in BASE_FORMS or regex(_A_VERB).fullmatch(after):
            is_plural = regex(r"(?-i:[a-z]+[^sui']s)").fullmatch(word[0]) and "one of" not in clause.lower()
            return words[0] if is_plural and word is not words[0] else None if is_plural else word
    return words[0] if words[0][0].istitle() and not words[0].start() else None


def _chinese(clause: str, is_of_work: bool) -> Iterator[tuple[str, Sort]]:
    """The characters that no known word takes up are strangers, two to a word."""
    text = simplified(clause)
    words = dict(_split(text))
    yield from ((word, "software") for word in words.values() if word in software())
    loose = {at for at, word in words.items() if len(word) == 1 and word > "\u2e80"}
    unknown = {at for at in loose if text[at] not in ordinary()}
    opening = regex(_OPENING).match(text)
    start, done = opening.end() if opening else 0, 0
    befalls = regex(_BEFALLS).search(text)
    tells, is_the_owners = befalls or not is_of_work, re.match("我(?![们的]|..?[人师长理])", text)
    sets = regex(_SETS).search(text)
    is_a_rule = sets or (regex(_A_RULE).search(text) and not tells)
    for at in (at for at in sorted(loose) if at >= done):
        name = re.compile(_A_NAME).match(text, at)
        is_placed = (at == start and not is_the_owners) or text[at - 1] in _TO
        if name and at + 1 in loose and (is_placed or len(name[0]) > 2) and unknown & {at, at + 1}:
            done = name.end()
            yield clause[at:done], "likely"
        elif at in unknown or (is_placed and at + 1 in unknown):
            done = at + 1 + (at + 1 in unknown)
            may_be = is_placed and at + 1 in loose and not sets
            is_like_one = re.compile(_LIKE_A_NAME).match(text, at)
            if may_be and (is_like_one or at == start) and (befalls or re.compile(_SURNAME).match(text, at)):
                yield clause[at:done], "name"
            else:
                yield (
                    clause[at:done],
                    "unknown" if may_be and (is_like_one or (tells and at == start)) else "stranger",
                )
    roles = (found for found in re.finditer(_A_PERSON, text[: start + 8]) if found.end() - 1 in unknown)
    if not (is_a_rule or is_the_owners) and (role := next(roles, None)):
        yield ("", "role") if befalls else (role[0], "unknown")
    elif befalls and text.startswith(("客户", "员工"), start):
        yield "", "role"


def _split(text: str) -> Iterator[tuple[int, str]]:
    """The known words, and single characters between them."""
    at = 0
    while at < len(text):
        word = next((word for size in (3, 2) if (word := text[at : at + size]) in ordinary()), text[at])
        yield at, word
        at += len(word)
