"""Credentials, which are refused in a record and masked in a message."""

import re
from collections.abc import Callable, Iterator
from typing import NamedTuple

from memvet.language.patterns import narrow, regex

_MASK = "[secret]"

# A label, the ways in which such a key begins (case counts), and the pattern of the rest.
_KEYS = (
    ("Anthropic key", "sk-ant-", r"[\w-]{20,}"),
    ("OpenAI key", "sk-proj- sk-svcacct- sk-admin- sk-None-", r"[\w-]{20,}"),
    ("API key", "sk-", r"(?:[a-z0-9]{1,8}-){0,2}(?=[A-Za-z0-9_]{16}|[\w-]{0,16}[A-Z])[\w-]{20,}"),
    ("AWS key", "AKIA ASIA ABIA ACCA", r"[A-Z0-9]{16}\b"),
    ("GitHub token", "ghp_ gho_ ghu_ ghs_ ghr_", r"[A-Za-z0-9][\w.-]{18,}\w"),
    ("GitHub token", "github_pat_", r"\w{22,}"),
    ("GitLab token", "glpat- gldt- glrt- glptt-", r"[\w.-]{19,}[\w-]"),
    ("Slack token", "xoxa- xoxb- xoxe- xoxo- xoxp- xoxr- xoxs- xapp-", r"\d[\w-]{9,}"),
    ("Google key", "AIza", r"[\w-]{30,}"),
    ("Google key", "GOCSPX- ya29.c. ya29.", r"[\w-]{20,}"),
    ("Stripe key", "sk_live_ sk_test_ rk_live_ rk_test_ whsec_", r"[A-Za-z0-9]{16,}"),
    ("memvet token", "memvet_", r"[0-9a-f]{48}"),
    ("npm token", "npm_", r"[A-Za-z0-9]{30,}"),
    ("PyPI token", "pypi-Ag", r"[\w-]{30,}"),
    ("Hugging Face token", "hf_", r"[A-Za-z0-9]{30,}"),
    ("Alibaba Cloud key", "LTAI", r"[A-Za-z0-9]{12,}"),
    ("Tencent Cloud key", "AKID", r"[A-Za-z0-9]{28,}"),
    ("Volcengine key", "AKLT", r"[A-Za-z0-9]{28,}"),
    ("SendGrid key", "SG.", r"[\w-]{20,24}\.[\w-]{30,}"),
    ("Vault token", "hvs.", r"[\w-]{24,}"),
    ("Docker token", "dckr_pat_", r"[\w-]{20,}"),
    ("API key", "gsk_ xai- pplx- r8_ tvly- doo_v1_ dop_v1_ dor_v1_ shpat_ lin_api_", r"[A-Za-z0-9]{30,}"),
    ("API key", "ntn_ sbp_ sb_secret_", r"[\w-]{30,}"),
    ("Tailscale key", "tskey-", r"[a-z]+-[\w-]{20,}"),
    ("Atlassian token", "ATATT", r"[\w=-]{40,}"),
    ("Sentry token", "sntrys_ sntryu_", r"[\w+/=]{40,}"),
    ("Grafana token", "glsa_ glc_", r"[\w+/=]{32,}"),
    ("Databricks token", "dapi", r"[0-9a-f]{32}"),
    ("Doppler token", "dp.pt. dp.st. dp.sa. dp.ct.", r"[\w.-]{39,}\w"),
    ("API key", "figd_ nvapi- pcsk_ lsv2_", r"[\w-]{36,}"),
    ("age key", "AGE-SECRET-KEY-1", r"[A-Z0-9]{50,}"),
    ("JWT", "eyJ", r"(?<!-eyJ)[\w-]{8,}+\.[\w-]{8,}+\.[\w-]*"),
)

_PLACEHOLDER = (
    r"x{4}|\*{3}|\.{3}|…|(?<![a-z\d])example|placeholder|redacted|change[-_]?(?:me|it)|\bdummy|\byour|_here\b|-here\b"
    r"|^[\[<{(]|^%[\w(]+\)?[%s]?$|^\$(?:[{(]|env:|(?-i:[A-Z_][A-Z_\d]*|[a-z_]+)\b)"
)
# Code, a file or an address that says where the secret is.
_REFERENCE = (
    r"^(?:[a-z_]+\.)+[a-z_]+$|^[a-z_][\w.:]*[(\[<]|^(?:~|\.\.?)?/[\w.-]+(?:/|$)|^\.[a-z.]+$|^[a-z]:\\"
    r"|^[a-z]+://|^(?:arn|env|vault|file):|^(?-i:[A-Z]+(?:_[A-Z]+\d?)+)$|^[a-z_-]+(?:/[a-z_.-]+)+$"
    r"|^[a-z_-]*(?:pass(?:word|wd)?|pwd|secret|token|key)$|^(?:argon2|bcrypt|scrypt|pbkdf2|sha-?\d|md5|aes-?\d|base64)"
    r"|^1password$|^keepass|^(?:secret)?str(?:ing)?$|^[\w.-]+@[\w.-]+\.(?:com|org|net|cn)$|^\d{4}-\d\d-\d\d$|^\d{1,3}[-+~]\w*$"
)
_ORDINARY = (
    r"(?:ed|ing|ly|[ai]ble|ive|ous|ful|less|ness|tion|ment|[ae]nt|al|ory|ary|ic|where|case)$|^(?:in|un)?"
    r"(?:valid|correct|secure|safe|set|known)$|^(?:wrong|right|weak|strong|long|short|empty|blank|none|null"
    r"|true|false|same|hidden|private|fine|good|okay|easy|hard|simple|complex|random|unique|here|there|below"
    r"|above|gone|lost|kept|reset|given|shown|written|stolen|broken|forgotten|ready|stale|plain|text|plaintext"
    r"|that|this|what|mine|ours|also|still|just|never|always|only|enough|default|bytes|number|field|input"
    r"|vault|keychain|bitwarden|keepass|lastpass|read|held|done|over|back|different|longer|shorter|better"
    r"|from|with|must|should|will|when|then|varchar|char|text|bool|boolean|prompt|policy|manager)$"
)
_VALUE = (
    r"""(?:["'`“‘「](?P<quoted>[^\n"'`”’」]{1,200})["'`”’」]"""
    r"""|["'`]?(?P<value>(?:[!#-&(-+\--:<-_a-~]|[,;](?=\w)(?![\w ]{1,30}[=:])){1,2000}+))"""
)
_IS = (
    r"""["'`*]{0,2}(?:[ \t]{0,20}(?P<sign>:=|=>|=|:(?:\*\*)?)[ \t]{0,20}"""
    r"|(?: (?:for|of|to|on|at)(?: [\w.@'/-]{1,40}){1,4}?)?(?: is| was|'s)(?: now| still| set to)?:? "
    r"| (?:has been |was )?(?:changed|set|reset) to "
    r"| ?(?:现在|已经?|都|就|还|默认|统一)?(?:是|为|(?:修?改|设置?|换|重置|更新)[成为]了?) ?:? ?"
    r"|(?P<bare> to | - |(?<=[码令钥牌]) ?| ))"
)
_PASSWORDS = "password|passwd|passphrase|passcode|pwd|_pass|密码|密碼|口令"
_KINDS_OF_KEY = "api|access|secret|private|app|account|auth|license|signing|encryption|master"
_NAMED_KEYS = "|".join(
    f"{kind}{joint}key" for kind in _KINDS_OF_KEY.split("|") for joint in ("", " ", "_", "-")
)
_TOKENS = f"{_NAMED_KEYS}|secret|token|credentials|credential|密钥|秘钥|私钥|令牌"
_WEBHOOKS = (
    "hooks.slack.com/services/|hooks.slack.com/workflows/|hooks.slack.com/triggers/|discord.com/api/webhooks/"
    "|discordapp.com/api/webhooks/|/bot/v2/hook/|/webhook/send?key="
)
_LOGIN = r"""['"]?[\w.@-]{1,60}:(?P<value>[^\s'"]{4,200})"""
_PRIVATE_KEY = (
    r"[A-Z ]{0,20}PRIVATE KEY(?: BLOCK)?-----"
    r"(?:\s*+(?:Proc-Type|DEK-Info|Version|Comment):[^\n]{0,80}){0,4}(?:[\w+/=]{16,}+)?"
    r"(?:(?:\s|\\[nr])++(?:[\w+/=]{16,}+|[\w+/=]++(?=\s*+(?:\\n|=\S{4}\s+)?-----END)))*+"
    r"(?:(?:\s|\\[nr])*+-----END [A-Z ]{0,40}-----)?"
)


def _value(match: re.Match[str]) -> tuple[str, int, int]:
    """The secret itself, without its name or the punctuation of the sentence around it."""
    parts = match.groupdict()
    if parts.get("quoted"):
        return match["quoted"], *match.span("quoted")
    if "value" not in parts:
        return match[0], *match.span()
    value = match["value"].rstrip(".?:)]}")
    return value, match.start("value"), match.start("value") + len(value)


def _is_literal(match: re.Match[str]) -> bool:
    value = _value(match)[0]
    return bool(value) and _MASK[:-1] not in value and not regex(_PLACEHOLDER).search(value)


def _is_key(match: re.Match[str]) -> bool:
    # A random key holds "xxxx" now and then, so only a long run of them makes it a placeholder.
    return not regex(r"x{8}|[-_]example|your[-_]|[-_]here$|redacted|placeholder").search(match[0])


def _is_url_password(match: re.Match[str]) -> bool:
    return _is_literal(match) and not regex(r"(?:my|db)?_?(?:pass(?:word|wd)?|pwd?|密码)").fullmatch(
        match["value"]
    )


def _is_token(match: re.Match[str]) -> bool:
    value = _value(match)[0]
    if len(value) < 8 or " " in value or not value.isascii():
        return False
    if not _is_literal(match) or regex(_REFERENCE).search(value):
        return False
    digits = sum(map(str.isdigit, value))
    if match.groupdict().get("bare") is not None:
        return len(value) >= 20 and len(regex(r"\d[a-z]").findall(value)) >= 3
    if len(value) >= 24 and value.isalpha() and value.islower():
        return True
    if not digits:
        return len(value) >= 16 and len(regex(r"(?-i:[a-z][A-Z]{2}|[A-Z][a-z][A-Z])").findall(value)) >= 2
    if not regex("[a-z]").search(value):
        return digits >= 16
    return not regex(r"\d+-[a-z]+|[a-z-]+-v?\d\d?|ed25519\w*|rsa-?\d+").fullmatch(value)


def _is_password(match: re.Match[str]) -> bool:
    value, _, end = _value(match)
    if len(value) < 4 or not _is_literal(match) or regex(_REFERENCE).search(value):
        return False
    if match["bare"] is not None:
        return len(value) >= 6 and bool(regex(r"\d").search(value)) and not regex(r"[ /=-]").search(value)
    if value.isdigit():
        return not regex(r" ?(?:[位个次天年]|(?:char|bit|byte|digit|day)[a-z]*\b)").match(match.string, end)
    if not regex(r"(?-i:[A-Z]?[a-z]+(?:-[a-z]+)?!?|[A-Z]+)").fullmatch(value):
        return bool(regex(r"[a-z\d]").search(value) or match["quoted"])
    if regex(_ORDINARY).search(value.rstrip("!")):
        return False
    # A plain word is a password only when nothing more is said: not so in "the password is eight letters".
    ends = regex(r"[ \t]*(?:$|[\r\n.,;。)]|(?:for|and|on)\b)").match(match.string, end)
    return bool(match["quoted"] or match["sign"] == "=" or ends)


def _is_curl_password(match: re.Match[str]) -> bool:
    return "curl " in match.string and _is_url_password(match)


class _Rule(NamedTuple):
    """Its pattern is made from its `words`, and is compiled only for a text that holds one of them."""

    label: str
    words: str  # joined by |. If one has a capital, case counts
    after: str
    is_secret: Callable[[re.Match[str]], bool]
    before: str = ""

    @property
    def is_cased(self) -> bool:
        return self.words != self.words.lower()

    def matches(self, text: str) -> Iterator[re.Match[str]]:
        words = "|".join(map(re.escape, self.words.split("|")))
        pattern = f"{self.before}(?{'-i' if self.is_cased else ''}:{words}){self.after}"
        return filter(self.is_secret, regex(pattern).finditer(text))


_ALONE = r"(?<![a-z0-9])"
_RULES = (
    _Rule("private key", "-----begin ", _PRIVATE_KEY, bool),
    *(
        _Rule(label, starts.replace(" ", "|"), f"(?-i:{rest})", _is_key, _ALONE)
        for label, starts, rest in _KEYS
    ),
    _Rule("Telegram token", ":AA", r"[\w-]{30,}", _is_key, rf"{_ALONE}(?:bot)?\d{{8,10}}"),
    _Rule("webhook URL", _WEBHOOKS, r"(?P<value>[\w/-]{20,})", _is_key),
    _Rule("password in a URL", "://", r"[^\s:/@]{0,100}:(?P<value>[^\s/]{1,200})@[\w\[]", _is_url_password),
    _Rule("signed URL", "sig=|signature=", r"(?P<value>[\w%+/=-]{24,})", _is_key, r"[?&](?:x-\w+-)?"),
    _Rule(
        "session cookie",
        "cookie: ",
        r"[^\n]{0,200}?(?:sess\w{0,10}|sid)=(?P<value>[\w%.+/=-]{16,})",
        _is_token,
    ),
    _Rule("bearer token", "bearer ", r" *(?P<value>[\w.~+/=-]{12,})", _is_token, r"\b"),
    _Rule(
        "authorization header",
        "authorization",
        r"\W{1,4}(?:basic|token) (?P<value>[\w+/=]{12,})",
        _is_literal,
    ),
    _Rule("password", _PASSWORDS, _IS + _VALUE, _is_password),
    _Rule("password", "pin code|pin number|pin码", _IS + _VALUE, _is_password, r"(?<![a-z])"),
    _Rule("password", "PIN", _IS + _VALUE, _is_password, r"\b"),
    _Rule("password", " -u | --user ", _LOGIN, _is_curl_password),
    _Rule(
        "password",
        "mysql",
        r"""\w{0,5} [^\n]{0,100}?(?<= )(?-i:-p)['"]?(?P<value>[^\s'"]{4,200})""",
        _is_url_password,
        r"\b",
    ),
    _Rule("key or token", _TOKENS, f"(?:_base)?{_IS}{_VALUE}", _is_token),
    _Rule("key or token", "_KEY", rf"(?=\W{{1,4}}[\w+/-]{{12}}){_IS}{_VALUE}", _is_token),
)
_WORDS = [(word, rule.is_cased, at) for at, rule in enumerate(_RULES) for word in rule.words.split("|")]


def _secrets(text: str) -> Iterator[tuple[str, int, int]]:
    text = narrow(text)
    lower = text.lower()
    for at in sorted({at for word, is_cased, at in _WORDS if word in (text if is_cased else lower)}):
        yield from ((_RULES[at].label, *_value(match)[1:]) for match in _RULES[at].matches(text))


def find_secret(text: str) -> str | None:
    """The kind of secret that the text holds, never its value."""
    return next((label for label, _, _ in _secrets(text)), None)


def mask(text: str) -> str:
    # Masking changes what stands beside the rest, so look again until nothing is found.
    while spans := sorted((start, end) for _, start, end in _secrets(text)):
        pieces, done = [], 0
        for start, end in spans:
            if start >= done:
                pieces += [text[done:start], _MASK]
            done = max(done, end)
        text = "".join(pieces) + text[done:]
    return text
