"""Whether a statement is about someone other than the owner.

No list of private matters is ever whole, so none is relied on: what is said of a possible person in other words than
those of work waits for the owner. The matters below only say which of those to file under the person.
"""

from typing import NamedTuple

from memvet.language.mentions import is_like_a_name, mentions_in
from memvet.language.names import SURNAMES, plain
from memvet.language.patterns import regex
from memvet.language.working_words import ordinary

# Only people have these.
_BODY_AND_HOME = (
    r"\b(?:\w{3,}(?:itis|osis|emia|phrenia|ectomy|therapy)|therapy|cancer|tumou?r|diabet\w+|depress(?:ed|ion)|anxiety"
    r"|disease|illness|disabled (?:son|daughter|child)|(?:is|was|been|off|fell|seriously) (?:ill|sick)|sick leave"
    r"|surgery|hospital\w*|rehab|addict\w+|alcoholic|medication|diagnosed with|pregnan\w+|miscarr\w+|divorc\w+"
    r"|custody|funeral|passed away|(?:her|his|\w+'s) (?:wife|husband|son|daughter|mother|father|mum|mom|dad|kids?))\b"
    # Nearly every character with the sickness radical names an illness.
    r"|[疒-癵](?<![痕痛瘦病瘫瘾])|孕|病(?![毒例历房])|抑郁|焦虑|手术|[住出]院|化疗|吃药|流产|[离再]婚|分居|出轨|去世|过世|抚养"
    r"|的(?:老婆|老公|妻子|丈夫|儿子|女儿|孩子|父亲|母亲|[爸妈])"
)
# So do companies.
_MONEY_AND_LAW = (
    r"\b(?:salary|earns?|owes?|in debt|bankrupt\w*|mortgage|loan|gambl\w+|lawsuit|sue[ds]|suing|arrest\w*|convict\w+"
    r"|prison|jail|probation|charged with|criminal|(?:was|being|got) fired)\b"
    r"|工资|[月年]薪|欠|负债|[房网]贷|破产|赌|起诉|官司|拘留|坐牢|判[刑了]|前科|被(?:抓|捕|开除|辞退)"
)
# What follows a name of two characters, and is seldom the end of one of three.
_AFTER_A_NAME = r"[已今昨正跟刚怀患确住因去现身目老太休查排请吃]|[生家][了里病]"
_THE_OWNER = r"\b(?:i|my|me)\b|我(?!们)"
_AN_ORDER = r"(?:always|never|don['’]?t|do not|ask|use|avoid|please)\b|不要|别|请"
# A reason, an aside, or what is somebody's.
_TELLS_MORE = r"[,;:(—]|[.。] ?\S| - |'s\b|\b(?:his|her|about|because|since|as|so|while|that|who|until|due to)\b|的|因|由于"


class Matter(NamedTuple):
    """Someone's health, money, family or standing with the law."""

    name: str | None  # if it is surely a person's


def private_matter(text: str) -> Matter | None:
    text = plain(text)
    bodily = regex(_BODY_AND_HOME).search(text)
    if not bodily and not regex(_MONEY_AND_LAW).search(text):
        return None
    found = mentions_in(text)
    capitals = [name for name in found.names or filter(is_like_a_name, found.unknown) if name.istitle()]
    if sure := found.likely or (capitals if bodily or found.is_sure else []):
        return Matter(_in_full(sure[0], text))
    is_anothers = (
        bodily
        and (found.unknown or found.has_a_role)
        and not regex(_THE_OWNER).search(text[: bodily.start()])
    )
    return Matter(None) if capitals or found.is_sure or is_anothers else None


def may_be_about_someone(text: str) -> list[str] | None:
    """None if it is not. Else the words that may be names, or none if there surely is someone."""
    found = mentions_in(text)
    if found.is_sure or private_matter(text):
        return []
    # "Dana approves refunds" and "Caddy serves the static files" say nothing that is not about work.
    if not found.strangers or (found.is_technical and not found.likely and found.strangers < 3):
        return None
    names = [each for each in found.unknown if each in found.names or is_like_a_name(each)]
    return [] if found.has_a_role else names or None


def is_personal(text: str, is_a_rule: bool = False) -> bool:
    """Whether it speaks of somebody in other words than those of work, whatever the topic."""
    # A rule is of no use unless it is given unasked, and "ask Maria first" tells nothing of her.
    if is_a_rule and regex(_AN_ORDER).match(text) and not regex(_TELLS_MORE).search(plain(text)):
        return False
    found = mentions_in(text)
    may_be = any(map(str.istitle, found.names)) if is_a_rule else found.names or found.has_a_role
    return bool(found.strangers and (found.is_sure or found.likely or (may_be and not found.is_technical)))


def _in_full(name: str, text: str) -> str:
    rest = text.partition(name)[2]
    if name.isascii():
        return name + "".join(regex(r"^(?-i: [A-Z][a-z]+)+").findall(rest))
    is_cut = len(name) == 2 and name[0] in SURNAMES and not name.endswith(("总", "工", "姐", "哥"))
    ends = regex(f"{_AFTER_A_NAME}|{_BODY_AND_HOME}|{_MONEY_AND_LAW}").match(rest) or rest[:1] in ordinary()
    return name + rest[0] if is_cut and not ends and rest[:1] > "\u3400" and rest[0].isalpha() else name
