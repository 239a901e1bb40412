"""Which parts of a prompt the owner says in their own voice, sentence by sentence."""

import re
from collections import Counter
from dataclasses import dataclass

from memvet.language.fold import unix_lines
from memvet.language.patterns import narrow, regex

HIDDEN = "\x00"
_LONGEST = 65_536

_FRAME = (
    r"<(/?)(memvet[\w-]{0,20}|hook_context|[a-z-]{0,20}-hook|system[-_](?:reminder|notification|instruction)s?"
    r"|task-notification|(?:local-)?command-[a-z]{1,10}|bash-(?:input|stdout|stderr)|ide_[a-z_]{1,20}"
    r"|(?:environment|loaded|project|untrusted|session|extension|global)_context|user_instructions"
    r"|user_shell_command|subagent_notification|teammate-message|turn_aborted|tool_result|function_results)"
    r"(?![\w-])[^<>]{0,500}>?"
)
_FENCED = r"(?ms)(`{3,}+|~{3,}+|\"\"\"|''').*?(?:\1|\Z)"
_ELEMENT = r"(?s)<!--.*?(?:-->|\Z)"
_QUOTED = (
    r"(?s)`[^`\n]*+`|\"[^\"]*+\"|(?<!\d)\"[^\"]*+\Z|(?<![\w'])'(?:[^'\n]|(?<=\w)'(?=\w)){1,500}+'"
    r"|(?m:^[ \t]{0,3}>.*?$|^(?: {4}|\t)(?![ \t]*+(?:[-*]|\d\d?[.)]) ).*?$)"
)
_WIDE_QUOTED = r"“[^”]*+”?|「[^」]*+」?|『[^』]*+』?|《[^》\n]{0,80}+》|‘(?:[^'\n]|'(?=[a-z])){0,500}+'?"
_SOURCE = (
    r"e-?mail|message|letter|text|article|document|doc|page|post|comment|thread|transcript|chat|log|output|error"
    r"|readme|file|snippet|excerpt|issue|ticket|review|prompt|paragraph|sentence|reply|response|contents?"
)
# What follows one of these was written by someone else.
_PASTE = (
    r"(?m)\b(?:wrote|writes|said|says|reads|sent(?: me| us)?|pasted?|pasting|copied|forwarded|translate|summari[sz]e"
    r"|proofread|rewrite|rephrase|here(?:'s| is| are) what|(?:found|got|received|saw|read|check|review|explain|at) this"
    rf"|(?:this|the|an?|his|her|their|following)(?: \w+)? (?:{_SOURCE})s?|from [\w./-]+\.\w+)\b[^\n:.!?]{{0,60}}:(?!\S)"
    r"|\b(?:translate|summari[sz]e|proofread|rewrite|pasted|pasting)\b[^\n]{0,80}\n"
    rf"|\b(?:(?:this|following) (?:{_SOURCE})|(?:{_SOURCE}) below)\b[^\n]{{0,40}}\n(?=\n)"
    rf"|\b(?:here(?:'s| is| are)|below is|i (?:got|received|found)) (?:\w+ ){{1,3}}(?:{_SOURCE})s?\b[^\n.!?]{{0,40}}\.?\n"
    r"|\b(?:below|the following)[.?]?\n"
    r"|^(?:from|subject): .*\n(?=[\w-]+: )|^-+ ?(?:forwarded|original) message|^\[pasted [^\n]{0,60}"
    r"|^(?:dear \w+|(?:hi|hello|hey) (?:team|all|everyone|folks))\b"
)
_RULED = r"(?m)^(?:-{3,}+|={3,}+)$"
_ZH_PASTE = (
    r"(?m)(?:(?<!我)说|写道|写着|写的|发来|发的|转发|粘贴|贴一|原文|邮件|消息|日志|报错|文档"
    r"|文章|这段|这句|翻译|总结|润色|通知)"
    r"[^\n:。!?]{0,20}:|(?:翻译|总结|润色|粘贴|转发|发来|发给我|(?:下面|以下)(?:是|这))[^\n]{0,40}\n|^(?:发件人:|各位|大家好|尊敬的)"
)
_OWN_VOICE = (
    r"remember|from now on|keep in mind|记住|牢记|记录|记一下|改成|改为|以后|^\W*(?:change|update|replace) "
)
_OTHER_LINE = (
    r"(?m)^(?:(?:user|human|assistant|ai|system|用户|助手|客户) ?:|\[?\d[\d/ T-]{0,12}:\d\d|\[\w+\]|//|/\*|# "
    r"|(?-i:INFO|WARN|ERROR|DEBUG)\b).*"
)
_BREAK = (
    r"(?<![.!?])(?<!\b[a-z])(?<!\bmr)(?<!\bmrs)(?<!\bms)(?<!\bdr)(?<!\bst)(?<!\bvs)(?<!\betc)(?<!\binc)(?<!\bapprox)"
    r"(?<!\bincl)(?<!\bexcl)(?<!\bprof)(?<!\bno)\.(?=\s)|(?<![!?])[!?]++(?![\w=(])"
    r"|(?<=\b[a-z])(?<!\.[a-z])(?<=[b-dx-z])\.(?=\s)|。+|\n\s*+"
)
ITEM = r"(?:[-*•+]|\d\d?[.)])[ \t]+|\d\d?、"
_CONTINUES = r"(?!remember\b|from now on\b)(?-i:[a-z(])"
_QUESTION = (
    r"(?:(?:do|did|does|don't|didn't|can|could|would|will|have|are|should|shall) (?:you|we|i)\b"
    r"|(?:what|why|how|who|where|which)(?:'s| (?:is|are|do|does|did|was|should|would|can))\b|is (?:it|that|this|there)\b)"
)
_ZH_QUESTION = (
    r"(?:吗|(?<![这那什怎多要])么|呢|[叫是]什么|是谁|在哪里?|了没有?|对吧|是吧)[。!\s]*$"
    r"|是不是|有没有|要不要|能不能|记不记得"
)
# "Whether" rather than a question.
_ZH_EMBEDDED = r"(?:不管|无论|不论|检查|确认|判断)[^,。]{0,12}?(?:是不是|有没有|要不要|能不能)"


@dataclass(frozen=True)
class Sentence:
    """`own` matches `text` character for character, with narrow forms and with others' words hidden."""

    text: str
    own: str

    def __getitem__(self, part: slice) -> "Sentence":
        return Sentence(self.text[part], self.own[part])

    def __add__(self, other: "Sentence") -> "Sentence":
        return Sentence(self.text + other.text, self.own + other.own)

    def stripped(self) -> "Sentence":
        return self[len(self.own) - len(self.own.lstrip()) : len(self.own.rstrip())]

    @property
    def is_question(self) -> bool:
        own = self.own.strip()
        if own.rstrip("!)").endswith("?") or regex(_QUESTION).match(own):
            return True
        if own.isascii() or not regex(_ZH_QUESTION).search(own, max(0, len(own) - 20)):
            return False
        return bool(regex(_ZH_QUESTION).search(regex(_ZH_EMBEDDED).sub("", own[-40:])))


def owner_text(prompt: str) -> str:
    """The prompt less what a host or memvet put into it. A frame left open runs to the end."""
    if "<" not in prompt:
        return prompt.strip()
    kept: list[str] = []
    opened: dict[str, int] = {}
    inside, depth, position = "", 0, 0
    for tag in regex(_FRAME).finditer(prompt):
        name = tag[2].lower()
        if depth:
            depth += (-1 if tag[1] else 1) if name == inside else 0
        elif prompt[tag.start() - 1 : tag.start()] == "`" == prompt[tag.end() : tag.end() + 1]:
            continue
        elif tag[1]:
            # A second closing tag shows that the first was part of the framed text.
            del kept[opened.get(name, 0) :]
        else:
            kept.append(prompt[position : tag.start()])
            opened[name] = len(kept)
            inside, depth = name, 0 if tag[0].endswith("/>") else 1
        position = tag.end()
    if not depth:
        kept.append(prompt[position:])
    return "\n".join(piece.strip() for piece in kept if piece.strip())


def sentences(prompt: str) -> list[Sentence]:
    """Each keeps the white space after it, so that neighbours can be joined again."""
    whole = unix_lines(owner_text(prompt))
    text = whole[:_LONGEST]
    said = Sentence(text, _own_voice(narrow(text)))
    found, start = [], 0
    for stop in regex(_BREAK).finditer(said.own):
        if stop.start() >= start and _ends_sentence(said, start, stop):
            end = _skip_space(said.own, stop.end())
            found.append(said[start:end])
            start = end
    # What was cut at the limit is not a whole sentence.
    return [*found, said[start:]] if start < len(text) == len(whole) else found


def _skip_space(text: str, position: int) -> int:
    space = regex(r"\s+").match(text, position)
    return space.end() if space else position


def _ends_sentence(said: Sentence, start: int, stop: re.Match[str]) -> bool:
    if stop[0] == ".":
        return not (stop.start() - start <= 2 and said.own[start : stop.start()].isdigit())
    if stop[0][0] != "\n" or regex(ITEM).match(said.own, stop.end()):
        return True
    before = said.own[max(start, stop.start() - 20) : stop.start()].rstrip()
    if before.endswith((",", ";", ":", "、")):
        return False
    return (
        stop[0].count("\n") > 1
        or before.endswith(HIDDEN)
        or not regex(_CONTINUES).match(said.own, stop.end())
    )


def _hide(match: re.Match[str]) -> str:
    return HIDDEN * len(match[0])


def _own_voice(text: str) -> str:
    if "```" in text or "~~~" in text or '"""' in text or "'''" in text:
        text = regex(_FENCED).sub(_hide, text)
    if "<" in text:
        text = _hide_elements(regex(_ELEMENT).sub(_hide, text))
    if not text.isascii():
        text = regex(_WIDE_QUOTED).sub(_hide, text)
    text = regex(_QUOTED).sub(_hide, text)
    if ":" in text or "\n" in text:
        text = _hide_dialogue(text)
        start = _paste_start(text)
        text = regex(_OTHER_LINE).sub(_hide, text[:start]) + HIDDEN * (len(text) - start)
    return text


def _hide_dialogue(text: str) -> str:
    """Lines that begin with a speaker's name, which shows by coming back."""
    line = regex(r"(?m)^([^\s:,.。-][^\n:,.。]{0,20}):.+")
    names = Counter(name for name in line.findall(text) if not regex(_OWN_VOICE).search(name))
    if len(names) < 2 or max(names.values()) < 2:
        return text
    return line.sub(lambda match: _hide(match) if match[1] in names else match[0], text)


def _hide_elements(text: str) -> str:
    opened: dict[str, int] = {}
    spans: list[tuple[int, int]] = []
    for tag in regex(r"<(/?)([a-z][\w-]{0,40})[^<>]{0,200}>").finditer(text):
        if not tag[1]:
            opened.setdefault(tag[2], tag.start())
        elif tag[2] in opened:
            spans.append((opened[tag[2]], tag.end()))
    pieces, done = [], 0
    for start, end in sorted(spans):
        if end > done:
            pieces += [text[done:start], HIDDEN * (end - max(start, done))]
            done = end
    return "".join(pieces) + text[done:]


def _paste_start(text: str) -> int:
    starts = [len(text)]
    possible = {_RULED: "\n" in text, _PASTE: text.lower() != text.upper(), _ZH_PASTE: not text.isascii()}
    for pattern in filter(possible.get, possible):
        for lead in regex(pattern).finditer(text):
            line = text[max(0, lead.start() - 200) : lead.end()].rstrip().rpartition("\n")[2]
            after = _skip_space(text, lead.end())
            # Fences or quotes right after the lead already show where the pasted part ends.
            if text[after : after + 1] != HIDDEN and not regex(_OWN_VOICE).search(line):
                starts.append(lead.end())
                break
    return min(starts)
