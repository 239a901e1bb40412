"""Whether a statement is about someone other than the owner.

No list of private matters is ever whole, so none is relied on: a statement that may be about a person at all
waits for the owner. The matters below only say which of those to file under the person, out of agents' sight.
"""

import re
from typing import NamedTuple

from memvet.language.given_names import has_a_given_name
from memvet.language.name_guesses import is_a_word, is_known_thing, possible_names
from memvet.language.names import CHINESE_TITLES, GIVEN, HAN, SURNAMES, plain
from memvet.language.patterns import CJK, regex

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
# Whoever it is said of, and whatever follows.
_BEFALLS = r"\b(?:suffers?|recovering) from|\b(?:disorder|syndrome|medical)\b|(?<![记取获懂觉值])[得患]了|患有|确诊|请假"
_SOMEONE = (
    r"\b(?:s?he|him|his|hers?|(?-i:(?:Mrs?|Ms|Dr)\.? [A-Z]\w+))\b|(?<![其吉])[他她](?![们人])"
    r"|\b(?:my|our) (?:wife|husband|partner|son|daughter|\w*(?:mother|father|friend|mate)|mum|mom|dad|sister|brother"
    r"|aunt|uncle|cousin|niece|nephew|boss|manager|colleague|co-?\w+er|intern|lawyer|\w{4,}(?:ant|ist|ian))"
    r"(?:'s| is| was| has| had| \w+ed)\b"
    r"|我们?的?(?:老婆|老公|妻子|丈夫|儿子|女儿|父亲|母亲|[表堂]?[爸妈姐哥弟妹叔姨舅爷奶]|[朋室男女]友|老板|同事|.长(?=[在的有]))"
)
# Something other than the speaker has, undergoes or has been through something. Whoever and whatever that is:
# the owner is asked unless the words show it to be a piece of software.
_UNDERGOES = (
    r"(?:^|[,;:] )(?!(?:i|we|you|it|there|if|when|and|but|so|never|always|do|don't|no)\b)"
    r"(?P<who>(?:(?:the|my|our) (?:\w+ )?)?@?[^\s,]+(?: (?-i:[A-Z])\w+)?)(?:, [^,]+,)? (?:\w+ly |just |still )?"
    r"(?:ha[sd] (?!to |no |\d|two |three )|(?:got|lost|went|came|left|died|suffers|can't|cannot)\b"
    r"|\w{2,}[^e\s]ed an?\b|is \w+ing (?-i:[a-z])|was \w+ed\b"
    r"|(?:is|was) (?:being|going|getting|having|out|off)\b|(?:is|was) (?:on|in|under) (?!the\b|an?\b|\w+day)(?-i:[a-z]))"
    rf"|(?:^|[,;:。])(?!我(?!们.{{2,4}}被))(?P<whom>[{CJK}]{{2,12}}?)"
    rf"(?:(?<![没所只都要还含带拥现须已])有(?![效\d两三几多])|在[做戒休吃治备]|正在|被|刚|(?<![为除])了(?!解))"
)
_THE_OWNER = r"\b(?:i|i'm|i've|my|me)\b|我(?!们)"
# Less common, or the start of many words.
_RARER = "邢裴佟翟聂岳祁阮倪庞殷柯穆缪樊娄卞邬涂詹俞鲁葛伍尤耿甄毕褚靳栾冉晏廉盛"
_IN_WORDS = "高方任程金白石钱常文安武严温康施万苗祝柳易毛史向牛龙洪章"
_ONLY_IN_NAMES = "芳娟燕艳玲霞婷磊鹏娜倩颖莉萍怡薇雯琪菲蕾斌涛珍"
_CLAUSE_START = rf"(?:(?<!{HAN})|(?<=记住|记得|记下|因为|同事|客户)|(?<=[给跟和让找问的]))"
_TITLED = (
    rf"[老小阿][{SURNAMES}{_RARER}{_ONLY_IN_NAMES}](?![围期路色])|阿[{GIVEN}]"
    rf"|[{SURNAMES}{_RARER}{_IN_WORDS}](?:{CHINESE_TITLES})"
)
_SURNAME_FIRST = (
    rf"{_CLAUSE_START}(?:[{SURNAMES}{_RARER}]{HAN}|{HAN}[{_ONLY_IN_NAMES}]"
    rf"|[{_IN_WORDS}](?={HAN}?[{GIVEN}]){HAN}"
    rf"|(?:欧阳|司马|诸葛|上官){HAN})"
)
# What follows a name of two characters, and is seldom the end of one of three.
_AFTER_TWO = (
    r"[得在是的有要已最下上这今昨正被和跟不没也还刚做欠离怀患确住因去每现身目老太请休查把给说排只会能从对因都那]"
    r"|明[天年]|[生家][了里病]"
)
# What is said of people far more than of tools, products and places.
_AS_OF_A_PERSON = (
    r"(?:-[a-z]+)?(?:'s\b| (?:\w+ly |just |now |still |also )?(?:had|got|went|lost|left|cannot|can't|won't|has|was"
    r"|is(?! (?:the|our|kept|built|set|run|sent|\w+ed (?:by|with|as|through|from))\b)|\w+ed(?! by| or| and)"
    # A verb in the singular. In "Standard quotes last a month", what ends in s is a noun.
    r"|takes|needs|no longer|and [A-Z]\w+|\w+s(?= (?:an?|with|from|to|at|for|\d+k|[A-Z]\w+)\b)"
    r"(?!.*\b(?:are|is|must|should|go)\b))(?!\w))"
)
# Inside a sentence, and not after the words that lead to a tool or a place.
_AS_AN_OBJECT = (
    r"\b(?!(?:in|into|at|by|from|through|via|with|is|are|us\w+|follows?|an?|and|or|not|never)\b)[a-z]+ $"
)
_NOUN = r"\w+(?:ing|tion|ment|ness|ity|age|ure|[^aeiu]s|es)"
_CODE = (
    r"[`/_=]|[a-z]\.[a-z]{2}|\bv\d"
    r"|\b(?:api|ci|cli|sdk|url|prs?|repo(?:s|sitor\w+)?|branch|server|service|port|database|tests?)\b"
)
_A_PART = (
    r"\b(?:app|build|cache|code|config|project|site|staging|production)$"
    r"|(?:项目|代码|服务器?|接口|数据库?|环境|系统|文件)$"
)


class Matter(NamedTuple):
    """Someone's health, money, family or standing with the law."""

    name: str | None  # if it is surely a person's


def private_matter(text: str) -> Matter | None:
    text = plain(text)
    bodily = regex(_BODY_AND_HOME).search(text)
    if not bodily and not regex(_MONEY_AND_LAW).search(text):
        return None
    someone = regex(_SOMEONE).search(text)
    latin = _latin_names(text, by_any_verb=True)
    if sure := _chinese_names(text) + [name for name in latin if bodily or someone or has_a_given_name(name)]:
        return Matter(sure[0])
    return (
        Matter(None) if latin or someone or (bodily and _has_its_own_subject(text, bodily.start())) else None
    )


def may_be_about_someone(text: str) -> list[str] | None:
    """As `people_in`, and failing that whoever or whatever is said to undergo something."""
    if (names := people_in(text)) is not None:
        return names
    subjects = (found["who"] or found["whom"] for found in regex(_UNDERGOES).finditer(plain(text)))
    return [each for each in subjects if not (_is_software(each) or regex(_A_PART).search(each))] or None


def people_in(text: str) -> list[str] | None:
    """None if there are none. Else the names, which could also be things'; with no names, there surely is one."""
    text = plain(text)
    matter = regex(f"{_BODY_AND_HOME}|{_MONEY_AND_LAW}|{_BEFALLS}").search(text)
    if regex(_SOMEONE).search(text) or (matter and not regex(_THE_OWNER).search(text[: matter.start()])):
        return []
    latin = _latin_names(text)
    is_technical = latin and _is_software(text)
    return (
        _chinese_names(text) + [name for name in latin if has_a_given_name(name) or not is_technical] or None
    )


def _is_software(words: str) -> bool:
    return bool(regex(_CODE).search(words)) or any(map(is_known_thing, re.findall("[A-Za-z]+", words)))


def _latin_names(text: str, *, by_any_verb: bool = False) -> list[str]:
    """Common names, and any other capitalised word that has no article and is spoken of as a person is."""
    follows = rf"{_AS_OF_A_PERSON}| (?:\w+s|\w+ed)\b| ?{HAN}" if by_any_verb else _AS_OF_A_PERSON
    names = []
    for name in filter(str.isascii, possible_names(text)):
        before, _, after = text.partition(name)
        if before.lower().endswith(("the ", "our ")):
            continue
        # "Mark the ticket" and "Bill by the hour" are orders.
        is_an_order = not before and re.match(
            r" (?:the|an?|all|every|each|it|them|by|as|\w+s (?:as|by|monthly))\b", after
        )
        as_an_object = " " not in name and re.search(_AS_AN_OBJECT, before[-40:])
        spoken_of = not re.fullmatch(_NOUN, name) and (as_an_object or re.match(follows, after))
        if spoken_of or (has_a_given_name(name) and not is_an_order):
            names.append(name)
    return names


def _chinese_names(text: str) -> list[str]:
    if text.isascii():
        return []
    names = []
    for found in re.finditer(f"(?P<titled>{_TITLED})|{_SURNAME_FIRST}", text):
        name, rest = found[0], text[found.end() :]
        ends = found["titled"] or regex(f"{_AFTER_TWO}|{_BODY_AND_HOME}|{_MONEY_AND_LAW}").match(rest)
        if not is_a_word(name):
            names.append(name if ends or not re.match(HAN, rest) else name + rest[0])
    return names


def _has_its_own_subject(text: str, matter: int) -> bool:
    """A rare name looks like any other word. But it is said to have happened to someone, and not to the owner."""
    happened = re.search(
        r"[得患]了|患有|确诊|查出|[了过]$|^\w+(?: \w+)? (?:has|had|got|is|was) ",
        text[: matter + 4].rstrip(".。"),
    )
    return bool(happened) and not regex(_THE_OWNER).search(text[:matter])
