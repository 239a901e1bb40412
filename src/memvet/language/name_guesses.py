"""Guessing at the names of people who are not on record."""

import re
from collections.abc import Sequence

from memvet.language.names import AFTER_A_NAME, BEFORE_A_NAME, CHINESE_TITLES, GIVEN, HAN, SURNAMES, plain
from memvet.language.terms import search_terms
from memvet.language.vocabulary import EVERYDAY_WORDS, FUNCTION_WORDS

THINGS = frozenset(
    """claude codex gemini cursor copilot memvet python java rust go ruby swift kotlin node react vue angular
    svelte next django flask rails spring docker kubernetes terraform helm git github gitlab jira slack
    notion figma linear zoom teams excel word google apple amazon microsoft azure linux ubuntu debian
    windows mac android chrome firefox safari postgres redis kafka mongo nginx stripe sentry grafana
    jenkins vercel tailwind vite webpack jest pytest playwright markdown javascript typescript bash""".split()  # noqa: SIM905
)
NOT_PEOPLE = THINGS | frozenset(
    """monday tuesday wednesday thursday friday saturday sunday january february march april june july august
    september october november december today tomorrow yesterday christmas english chinese japanese french
    german spanish china japan europe america london paris berlin beijing shanghai tokyo ask tell call
    email ping meet met thank thanks lunch dinner coffee meeting remind remember invite send draft check
    fix add run write review update test tests build error hi hello hey ok okay maybe had saw talked spoke
    dr mr mrs ms prof""".split()  # noqa: SIM905
)
_BEFORE = (
    r"(?i:\b(?:ask(?:ed)?|tell|told|met|meet|call(?:ed)?|e?mail(?:ed)?|ping(?:ed)?|thank(?:s|ed)?|remind|invited?"
    r"|cc|saw|colleague|friend|manager|boss|mrs?\.?|ms\.?|dr\.?|prof\.?"
    r"|(?:lunch|dinner|coffee|meeting|call|chat|sync|check|talk|speak|spoke|pair|met|catch up)\w* (?:with|to)"
    r"|(?:note|mail|message|reply|gift|feedback|send|sent|write|wrote)(?: \w+){0,3} (?:to|for|from)) )"
)
_AFTER = (
    r"(?: (?:just |also |has |had )?(?:said|says|told|ask(?:s|ed)|wants?|wanted|thinks|thought|mentioned|replied"
    r"|called|sent|wrote|suggest(?:s|ed)|review(?:s|ed)|approved|agree[sd]|likes|prefers|joined|and I\b"
    r"|is (?:my|our|out|away|off|on leave))|'s (?:team|birthday|feedback|idea|review|wife|husband|e?mail))"
)
_BEFORE_A_THING = (
    r"(?i:\b(?:the|an?|our|my|in|into|at|via|(?<!waiting )on|us(?:e[sd]?|ing)|run(?:s|ning)?"
    r"|(?:install|deploy|upgrad|migrat|configur|restart|switch|build|open|fl[yie]|mov|trip)\w*(?: to| with| from)?) )"
)
_AFTER_A_THING = (
    r" (?:v?\d|is (?:down|slow|broken)|(?:crash|fail|config|server|error|version|project|repo)|API)"
)
# These surnames begin many words, so they count only before a title.
_BEFORE_A_TITLE = "高方任程金"
_TITLES = tuple(CHINESE_TITLES.split("|"))
_CHINESE = (
    rf"[老小阿][{SURNAMES}](?![围期路色])|[小阿][{GIVEN}]{AFTER_A_NAME}"
    rf"|[{SURNAMES}{_BEFORE_A_TITLE}](?:{CHINESE_TITLES})|{BEFORE_A_NAME}[{SURNAMES}]{HAN}{{1,2}}?{AFTER_A_NAME}"
)
_CHINESE_WORDS = (
    r"周[一二三四五六日天末报会期]|马上|何[时况必]|许[多可]|谢谢|曾经"
    r"|余[额下]|范[围例]|顾[客问]|罗列|黄色|陈述|叶子|夏[天季]"
)


def possible_names(text: str) -> list[str]:
    """What is written like a name, in order."""
    text = plain(text)
    found = []
    for run in re.findall(r"(?a)(?<![\w./-])[A-Z][a-z]+(?: [A-Z][a-z]+){0,3}(?![\w/]|\.\w)", text):
        words = [word if _may_be_a_name(word) else "|" for word in run.split()]
        found += [name.strip() for name in " ".join(words).split("|") if name.strip()]
    # Most prompts are spared the compiling of the pattern.
    if chinese_candidates(text):
        found += [name for name in re.findall(_CHINESE, text) if not re.match(_CHINESE_WORDS, name)]
    return list(dict.fromkeys(found))


def chinese_candidates(text: str) -> list[str]:
    """Each run that begins as a Chinese name does. Only its use elsewhere can show that it is one."""
    runs = []
    for at, each in enumerate("" if text.isascii() else text):
        following = text[at + 1 : at + 3]
        if each in "老小阿" and following and following[0] in SURNAMES + GIVEN:
            runs.append(text[at : at + 2])
        elif each in SURNAMES or (each in _BEFORE_A_TITLE and following.startswith(_TITLES)):
            runs += [each + following, each + following[:1]]
    whole = (run for run in runs if len(run) > 1 and all("\u4e00" <= each <= "\u9fff" for each in run))
    return [run for run in whole if not re.match(_CHINESE_WORDS, run)]


def _may_be_a_name(word: str) -> bool:
    lower = word.lower()
    return (
        lower not in NOT_PEOPLE
        and lower not in FUNCTION_WORDS
        and EVERYDAY_WORDS.isdisjoint(search_terms(word))
    )


def is_spoken_of_as_a_person(name: str, texts: Sequence[str], *, by_a_capital: bool = True) -> bool:
    """Products and places have capitals too, but nobody has lunch with them, and nobody installs a person."""
    if not name.isascii():
        return any(name in possible_names(text) for text in texts)
    said = " | ".join(map(plain, texts))
    if re.search(rf"(?a){_BEFORE}{name}\b|\b{name}{_AFTER}|[和跟找问约叫见]{name}|{name}[说问想觉认]", said):
        return True
    thing = rf"(?a){_BEFORE_A_THING}{name}\b|\b{name}{_AFTER_A_THING}|用{name}"
    # Any word has a capital at the start of a sentence.
    noun = rf"(?a)[a-z,] {name}\b|\b{name}(?:'s| is| was| has| had| will)\b"
    return by_a_capital and bool(re.search(noun, said)) and not re.search(thing, said)
