"""Material that may be kept, but that the owner should notice first."""

from memvet.language.patterns import narrow, regex

_EMAIL = (
    r"(?<![\w.+-])(?!git@|no-?reply@)[\w.+-]{1,64}@(?:[a-z][\w-]{0,62}\.){1,6}(?!png|jpe?g|svg)[a-z]{2,24}\b"
)
_IDENTIFIER = (
    r"(?<![\w+])(?<!\d[.-])(?:"
    r"(?:86[ -]?)?1[3-9]\d[ -]?\d{4}[ -]?\d{4}"  # Chinese mobile
    r"|0\d{2,3}-\d{7,8}|0\d{2,4} \d{3,4} ?\d{3,4}"  # with a trunk prefix
    r"|\+\d(?:[ ()-]{0,2}\d){8,14}"  # international
    r"|(?:1[ -])?(?:\(\d{3}\) ?|\d{3}[-.])\d{3}[-.]\d{4}"  # North American
    r"|\d{3}-\d\d-\d{4}"  # US social security
    r"|[1-9]\d{5}(?:19|20)\d\d(?:0[1-9]|1[0-2])[0-3]\d{4}[\dx]"  # Chinese resident id
    r")(?!\w|[.-]\d)"
    r"|(?:\b(?:phone|mobile|tel|passport)(?: number)?|电话|手机号?|护照号?)码?"
    r"(?: is|[:是为])? ?[a-z]{0,2}\d[\d -]{6,16}\d"
    # Any other long number that is said to be someone's, or has the shape of an account's or a document's.
    r"|(?:\b(?:my|his|her|\w+'s) [\w ]{0,30}?(?:number|no\.|id|licen[cs]e|account)|[证卡账帐户保照]号码?|身份证)"
    r"\D{0,8}\d(?:[ -]?\d){5}"
    r"|\bmy (?:\w+ ){1,3}is (?!\d{4}-\d\d-\d\d)[a-z]{0,2}\d(?:[ -]?\d){7}"
    r"|(?<![\w-])(?-i:[A-Z]{2})\d\d(?: ?(?-i:[A-Z0-9]{4})){3,7}"
)
# What identifies its holder, whatever its shape.
_OF_A_HOLDER = r"(?:\b(?:date of birth|(?:number|licen[cs]e) plate)|出生日期|车牌号?|我的.{1,4}号)(?: is |[:是为] ?)\S*\d"
_STREET = r"[路街巷弄道]\d+号|\d+(?:号楼|单元)|\b\d{1,5} (?-i:(?:[A-Z][a-z]+ ){1,3}(?:Street|St|Road|Rd|Avenue|Ave|Lane))\b"
_CARD = r"(?<![\w.-])[3-6]\d{3}(?:[ -]?\d){11,15}(?![\w-])"
_PRIVATE_ADDRESS = (
    r"(?<![\w.])(?<!version )(?<!版本)"
    r"(?:10\.\d{1,3}|192\.168|172\.(?:1[6-9]|2\d|3[01]))\.\d{1,3}\.\d{1,3}(?!\w|\.\d)"
)
_INTERNAL_HOST = (
    r"://(?:[\w-]{1,63}\.){0,6}(?:internal|intranet|intra|corp|lan|local)(?![\w-])"
    r"|\bhttps?://(?!localhost\b)[a-z][\w-]{0,62}(?![\w.-]|:\w*@)"
    r"|(?<![\w.-])(?:[\w-]{1,63}\.){1,6}(?:internal|intranet|corp|lan)(?![\w-]|\.\w)"
)
_LOG_LINE = (
    r"(?m)^[ \t]{0,16}(?:\[?(?:\d{4}[-/]\d\d[-/]\d\d[ T]|[a-z]{3} [ \d]\d )?\d\d:\d\d:\d\d"
    r"|(?-i:\[?(?:TRACE|DEBUG|INFO|WARN|WARNING|ERROR|FATAL|FAILED)\b|npm (?:ERR|error))"
    r"|at [\w.$<> ]{1,200}\(.{1,200}:\d+\)|File \".{1,200}\", line \d|[\d.]{7,15} - \S+ \[\d)"
)
_TURN = (
    r"(?m)^[ \t>*#-]{0,8}(?:\[[\d: -]{4,20}\] ?)?"
    r"(user|human|assistant|ai|agent|claude|chatgpt|bot|me|用户|助手|助理|我|客服|客户)\*{0,2} ?:"
)


def privacy_flags(text: str) -> list[str]:
    text = narrow(text)
    lines = text.count("\n") + 1
    found = {
        "personal_identifier": _identifies(text),
        "internal_url": _is_internal(text),
        "pasted_log": "Traceback (most recent call last)" in text
        or (lines >= 3 and len(regex(_LOG_LINE).findall(text)) >= 3),
        "transcript": lines >= 3 and _is_transcript(text),
    }
    return [flag for flag, holds in found.items() if holds]


def _identifies(text: str) -> bool:
    if ("@" in text and regex(_EMAIL).search(text)) or regex(f"{_STREET}|{_OF_A_HOLDER}").search(text):
        return True
    if not regex(r"\d\d[ -]?\d\d[ -]?\d|\d{3}[ -]\d{3}|\d{3}\.\d{4}|\+\d").search(text):
        return False
    return bool(regex(_IDENTIFIER).search(text)) or any(map(_passes_luhn, regex(_CARD).findall(text)))


def _passes_luhn(number: str) -> bool:
    digits = [int(digit) for digit in reversed(number) if digit.isdigit()]
    return (sum(digits[::2]) + sum(sum(divmod(2 * digit, 10)) for digit in digits[1::2])) % 10 == 0


def _is_internal(text: str) -> bool:
    if ("10." in text or "192.168." in text or "172." in text) and regex(_PRIVATE_ADDRESS).search(text):
        return True
    hinted = "://" in text or ".int" in text or ".corp" in text or ".lan" in text
    return hinted and bool(regex(_INTERNAL_HOST).search(text))


def _is_transcript(text: str) -> bool:
    speakers = regex(_TURN).findall(text)
    if len(speakers) >= 3 and len(set(speakers)) >= 2:
        return True
    # People with names: two or three of them, each speaking more than once.
    names = regex(r"(?m)^(?:\[[\d: -]{4,20}\] ?)?((?-i:[A-Z][a-z]{1,15})|[\u4e00-\u9fff]{2,3}):").findall(
        text
    )
    return len(names) >= 6 and 2 <= len(set(names)) <= 3
