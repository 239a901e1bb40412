"""What a sentence says holds now, without the old value that it may name beside the new."""

from memvet.features.tidy.read.prose import regex
from memvet.language.patterns import narrow

_PAST = (
    r"^\W*(?:previously|formerly|before|until now|under the (?:old"
    r"|previous)|(?:the )?(?:old|previous|former|earlier) (?:rule|policy)|the (?:old|previous|former|earlier) )|\bused to\b"
    r"|\b(?:issued|sent|signed|made|placed|created) before\b|\b(?:was|were) valid\b"
    r"|^\W*(?:原(?![则料始件因])|旧|此前|之前|以前|过去)|[日月]之?前(?:已|发出|签)"
)
_AMOUNT = r"[$£€¥]?\d[\d.,]{0,12}"
_GIVEN_UP = (
    r" ?[(（](?:previously|formerly|was|down from|up from|not|instead of|no longer|原|此前|之前|不再)[^()（）]{0,60}[)）]"
    r"|,? (?:instead of|rather than|down from|up from|replacing) (?:(?! (?:for|in|when) )[^,.;]){1,40}"
    r"|, (?:not|no longer|previously) [^,.;]{0,12}\d[^,.;]{0,20}"
    r"|[，,](?:不再是|而不是|而非|原为|原来是|此前为)[^，。；]{1,20}"
    rf"|{_AMOUNT} ?[^\s\d]{{0,8}} ?(?:→|->) ?(?={_AMOUNT})"
    rf"|{_AMOUNT} ?[^\s\d，。]{{0,3}} ?(?=(?:改|调整|变更)[为成] ?{_AMOUNT})|(?:不再|不)是[^，。；]{{1,12}}，而(?=是)"
    r"|\b(?:was|were) [^,;]{1,24}?(?:,? (?:and|but)|,) (?:it )?(?=(?:is|are) now\b)"
    r"|\b\d{1,4}-[a-z]{1,12} (?=[^\d]{1,40} replaced (?:by|with) )"
    r"|原(?:来|先|有|定)?的? ?\d[^的，。]{0,6}的(?=[^，。]{1,16}[改调变])"
    r"|[由从][^，。；由从]{1,20}?(?=(?:调整|[修更]?改|变更?|缩[短减]|延长|[提降][高升低]?|[上下]调|增加|减少|放宽|迁移|[切更]?换|升级)"
    r"[为至到成])"
)
# Without such a word, "from 9 to 5" is a range.
_CHANGES = (
    r"\b(?:chang|reduc|rais|cut|shorten|extend|increas|decreas|lower|mov|drop|ris|rose|switch|migrat|upgrad)"
    r"|\b(?:go(?:es)?|went) (?:up |down )?from \D?\d"
)
_FROM = r"\bfrom (?:(?!from )[^,;]|,(?=\d)){1,30}? (?=to )|(?<=[\ds]) from \D?\d[^,;]{0,12}?(?=\W*$)"


def present(text: str) -> str:
    """Empty if it is only about the past."""
    if regex(_PAST).search(narrow(text)):
        return ""
    if regex(_FROM).search(text) and regex(_CHANGES).search(text):
        text = regex(_FROM).sub("", text)
    return regex(_GIVEN_UP).sub("", text)
