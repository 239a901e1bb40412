"""Finding people's names in text. A Latin name is a whole word; a Chinese one may stand anywhere."""

import re
import unicodedata
from collections.abc import Iterable, Iterator

from memvet.language.chinese import simplified
from memvet.language.fold import squeeze
from memvet.language.vocabulary import FUNCTION_WORDS

_MARKS = dict.fromkeys([*range(0x300, 0x370), 0xAD, 0x200B, 0x200C, 0x200D, 0xFEFF]) | {0x2019: "'"}
_FIRST_UNSPACED = "\u2e80"
# Names that are everyday words too. They count only with a capital, and not as the verb of a request.
ALSO_WORDS = frozenset(
    """amber april art august bill bob carol chase chip chuck cliff dawn dean don drew earl faith frank gene
    grace grant guy hope hunter iris ivy jack jade jay joy june ken lane lily long mark mason max may miles min
    nick page pat penny ray reed rich rob robin rose ruby sandy sky sue summer sun tab ted victor wade
    will""".split()  # noqa: SIM905
)
_OBJECTS = frozenset("i you he she it we they the this that these those there my our all them a an".split())  # noqa: SIM905
_TITLES = frozenset("mr mrs ms miss dr prof professor sir aunt uncle coach my our the".split())  # noqa: SIM905
_NOBODY = (
    r"(?:(?:a|an|some|any|another|one|that|this) .*|some(?:one|body)|any(?:one|body)|every(?:one|body)|nobody"
    r"|he|she|they|him|her|them|i|me|we|you|(?:the (?:\w+ )?)?(?:user|owner|person|people|guy|man|woman)|unknown|n/a"
    r"|(?:(?:my|our|the) (?:\w+ )?)?(?:colleague|coworker|friend|customer|client)s?|(?:.* )?team|.*(?:团队|部门)"
    r"|[他她它我你]们?|大家|对方|别人|用户|(?:我们?的?)?(?:一?[个位])?(?:同事|朋友|客户)"
    r"|(?:某|有人|有个|一个|一位|那个|那位|这个|这位).*|[\W\d_]*)"
)
_SEVERAL = r" and | or |[&+;、/\n]|,(?! ?(?:[js]r|ph\.?d|md|iii?)\b)|(?<=\w\w)[和与跟及](?=\w\w)"

# Far cheaper to compile than the range of Chinese characters.
HAN = r"[^\W\x00-\xff]"
# Those that seldom begin an ordinary word.
SURNAMES = (
    "王李张刘陈杨黄赵吴周徐孙马朱胡郭何林罗郑梁谢宋唐许韩冯邓曹彭曾肖田董袁潘蒋蔡余杜叶苏魏吕丁沈姚卢姜崔钟谭陆汪范廖贾夏"
    "韦邹孟熊秦邱江尹薛闫雷侯陶黎贺顾郝龚邵覃戴莫孔汤張劉陳楊黃趙吳孫鄭謝"
)
# Common in given names.
GIVEN = (
    "美丽芳娟敏静燕艳玲红霞婷梅兰英华明强伟军杰勇涛磊刚峰辉鹏飞龙宇浩凯俊斌亮琳慧娜倩颖莉萍洁丹佳欣怡薇雯琪悦菲珍"
    "凤翠蕾晴豪东国民林平文波"
)
CHINESE_TITLES = (
    "老师|经理|医生|律师|教授|先生|女士|小姐|主任|总监|老板|师傅|阿姨"
    "|博士|大夫|同学|助理|秘书|会计|教练|总|姐|哥"
)
# Chinese has neither spaces nor capitals, so a name shows only by what stands around it.
BEFORE_A_NAME = rf"(?:(?<!{HAN})|(?<=[和跟找问给让约请叫见同与向天午了是诉醒事到]))"
AFTER_A_NAME = (
    r"(?=[说问的是在要想给那今昨又也已会来去吃聊开发提觉认让看和跟把对还刚约确吧吗呢了啊不没有能帮回喜负]"
    rf"|明天|最近|安排|[上下这](?:周|个月)|一起|一下|(?!{HAN}))"
)


def plain(text: str) -> str:
    """Without accents or full-width forms, and with case kept."""
    if not text.isascii():
        text = unicodedata.normalize("NFKD", text).translate(_MARKS)
    return squeeze(text)


def name_key(name: str) -> str:
    """Equal for the ways of writing one name."""
    return plain(name).lower().lstrip("@")


def short_name(name: str) -> str | None:
    """What a person with a longer name is called for short: Ann for Ann Lee, Lee for Dr Lee, 思远 for 陈思远."""
    key = name_key(name)
    if len(key) == 3 and min(key) >= _FIRST_UNSPACED and (key[0] in SURNAMES or key[1] in "小晓"):
        return None if key.endswith((*CHINESE_TITLES.split("|"), "长")) else key[1:]
    words = [word for word in key.split() if word.rstrip(".") not in _TITLES]
    titled_role = key.startswith(("my ", "our ", "the "))
    return words[0] if " " in key and words and len(words[0]) > 1 and not titled_role else None


def may_be_a_word(short: str) -> bool:
    """A Chinese given name such as 建国 or 和平 is an ordinary word too; 小明 is not."""
    return short >= _FIRST_UNSPACED and short[0] not in "小晓"


def is_nameable(name: str) -> bool:
    """Whether the words stand for one particular person."""
    # "An Wei" and "A Ming" are names, and "an engineer" is not.
    key = name_key(re.sub(r"^An? (?=[A-Z]\w*$)", "", name))
    return not re.fullmatch(_NOBODY, key) and not re.search(_SEVERAL, key)


def names_in(text: str, keys: Iterable[str], short: Iterable[str] = ()) -> set[str]:
    """The keys that the text names. Of two that overlap, the longer is meant.

    A `short` name does not count beside another surname: Ann Wu is not Ann Lee, nor 李小明 王小明.
    """
    cased, written = simplified(plain(text)), set(keys)
    forms = {each: simplified(each) for each in written.union(short) if each}
    lower, whole = cased.lower(), {forms.get(each) for each in written}
    taken, found = bytearray(len(lower)), set()
    for key in sorted({each for each in forms.values() if each in lower}, key=len, reverse=True):
        for start, end in _places(key, cased, lower):
            if not any(taken[start:end]) and (key in whole or _stands_alone(key, cased, start, end)):
                taken[start:end] = b"\1" * (end - start)
                found.add(key)
    return {each for each, form in forms.items() if form in found}


def is_named(name: str, text: str) -> bool:
    """In full, or for short."""
    return bool(names_in(text, [name_key(name)], [short_name(name) or ""]))


def _places(key: str, cased: str, lower: str) -> Iterator[tuple[int, int]]:
    start = lower.find(key)
    while start >= 0:
        end = start + len(key)
        edges = ((key[0], lower[start - 1 : start]), (key[-1], lower[end : end + 1]))
        # One character is a part of too many Chinese words.
        cut = any(
            outside.isalnum() if len(key) == 1 else _runs_on(inside, outside) for inside, outside in edges
        )
        cut = cut or _begins_a_longer_name(key, lower, end)
        if not cut and lower[end : end + 2] != "'t" and not _is_the_word(key, cased, start, end):
            yield start, end
        start = lower.find(key, end if not cut else start + 1)


def _runs_on(inside: str, outside: str) -> bool:
    return outside.isalnum() and max(inside, outside) < _FIRST_UNSPACED


def _begins_a_longer_name(key: str, text: str, end: int) -> bool:
    """王伟东说 is not about 王伟, but 王伟明天来 is."""
    if len(key) != 2 or key[0] not in SURNAMES or end == len(text) or text[end] not in GIVEN:
        return False
    ends = re.compile(AFTER_A_NAME).match
    return not ends(text, end) and bool(ends(text, end + 1))


def _is_the_word(key: str, cased: str, start: int, end: int) -> bool:
    if key not in ALSO_WORDS and key not in FUNCTION_WORDS:
        return False
    if cased[start - 1 : start] == "@":
        return False
    opens = cased[max(start - 3, 0) : start].rstrip()[-1:] in ("", ".", "!", "?", "-")
    following = cased[end : end + 12].lower().split()[:1]
    return not cased[start : start + 1].isupper() or (opens and not _OBJECTS.isdisjoint(following))


def _stands_alone(short: str, cased: str, start: int, end: int) -> bool:
    if may_be_a_word(short):
        return bool(re.compile(rf"{BEFORE_A_NAME}{re.escape(short)}{AFTER_A_NAME}").match(cased, start))
    if short >= _FIRST_UNSPACED:
        return not start or cased[start - 1] not in SURNAMES
    return not re.match(r" (?!\w+day\b)[A-Z][a-z]", cased[end : end + 20])
