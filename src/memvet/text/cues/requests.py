"""What the owner asked memvet to do in a message. This decides what may be saved without a card."""

import re
from dataclasses import dataclass, replace
from typing import Literal

from memvet.text.cues import phrases
from memvet.text.cues.speech import HIDDEN, ITEM, Sentence, sentences
from memvet.text.fold import fold
from memvet.text.patterns import mentions, regex

_NOTHING = Sentence("", "")
_JOINS = " \t\n,，:：;；—"
_STOPS = _JOINS + ".。!！"
_LONGEST = 4_000
_REACH = 3


@dataclass(frozen=True)
class Request:
    """`clause` is empty when the owner points at something outside their own words."""

    action: Literal["add", "replace", "retire", "handoff"]
    clause: str
    about: str = ""


def requests(text: str) -> list[Request]:
    return requests_in(sentences(text))


def requests_in(said: list[Sentence]) -> list[Request]:
    found: list[Request] = []
    for index, sentence in enumerate(said):
        if len(sentence.own) <= _LONGEST and _may(phrases.ANY_WORDS, sentence):
            found += _in_context(said, index)
    return list(dict.fromkeys(found))


def is_whole_clause(text: str, request: Request) -> bool:
    """Word for word, up to case, white space, end punctuation, tags and words such as "please"."""
    # Not at the top, since the prompt hook has no use for it.
    from memvet.text.marks import read_marks

    marked = read_marks(request.clause)
    clause = _comparable(request.clause)
    untagged = clause if marked.days or marked.at else _comparable(marked.text)
    return bool(clause) and _comparable(text) in (clause, f"to {clause}", untagged)


def _may(words: str, sentence: Sentence) -> bool:
    return mentions(sentence.own.lower(), words)


def _for_script(patterns: tuple[str, ...], sentence: Sentence) -> list[str]:
    """English patterns for a sentence with Latin letters, Chinese ones for one with other characters."""
    latin, other = sentence.own.lower() != sentence.own.upper(), not sentence.own.isascii()
    return [pattern for pattern in patterns if (latin if pattern.isascii() else other)]


def _comparable(text: str) -> str:
    text = fold(text).replace("’", "'").rstrip(" .。!,;")
    quoted = regex(r'["“「]([^"“”「」]+)["”」]').fullmatch(text)
    return regex(phrases.PADDING).sub("", quoted[1].rstrip(" .。!") if quoted else text)


def _in_context(said: list[Sentence], index: int) -> list[Request]:
    sentence = said[index].stripped()
    if courtesy := regex(phrases.COURTESY).search(sentence.own):
        sentence = sentence[: courtesy.start()]
    if sentence.is_question:
        return []
    found = _asked(sentence, said, index)
    after = said[index + 1 : index + 1 + _REACH]
    if not found or _is_withdrawn(sentence, after):
        return []
    narrowing = "" if _heads_list(said[index]) else _narrowing(after)
    lead_in = _lead_in(said, index)
    if not narrowing and not lead_in:
        return found
    # The conditions stand in other sentences, so they are part of the clause.
    tail = said[index].text[len(said[index].text.rstrip(_STOPS)) :]
    return [
        replace(
            request, clause=request.clause and (lead_in + request.clause + tail + narrowing).rstrip(_STOPS)
        )
        for request in found
        if request.action != "retire"
    ]


def _heads_list(sentence: Sentence) -> bool:
    return sentence.own.rstrip().endswith(":") and _is_bare_cue(sentence)


def _narrowing(after: list[Sentence]) -> str:
    """The following sentences, as far as the last that sets a condition or makes an exception."""
    reach = 0
    for count, later in enumerate(after, 1):
        if regex(phrases.QUALIFIER).match(later.own):
            reach = count
        elif regex(phrases.NEW_ERRAND).match(later.own):
            break
    return "".join(later.text for later in after[:reach])


def _is_withdrawn(sentence: Sentence, after: list[Sentence]) -> bool:
    # What opens the sentence, as in "Never mind, remember…", takes back an earlier one.
    return any(
        _may(words, part) and regex(pattern).search(part.own)
        for part in (_after_fillers(sentence)[2:], *after)
        for words, pattern in (
            (phrases.TAKEN_BACK_WORDS, phrases.TAKEN_BACK),
            (phrases.DECLINED_WORDS, phrases.DECLINED_AFTER),
        )
    )


def _lead_in(said: list[Sentence], index: int) -> str:
    """The words before a sentence that limit it: the head of its list, or "This is for X only."."""
    if regex(ITEM).match(said[index].own):
        near = reversed(said[max(0, index - 50) : index])
        head = next((earlier for earlier in near if not regex(ITEM).match(earlier.own)), _NOTHING)
        return head.text if head.own.rstrip().endswith(":") and not _is_bare_cue(head) else ""
    before = said[index - 1] if index else _NOTHING
    limits = (
        index
        and regex(phrases.SCOPE_BEFORE).search(before.own)
        and not any(regex(pattern).search(before.own) for pattern in _for_script(phrases.KEEP, before))
    )
    return before.text if limits and not _is_bare_cue(said[index]) else ""


def _is_bare_cue(sentence: Sentence) -> bool:
    cue = _keeping(sentence)
    return bool(cue and not sentence.own[cue.end() :].strip(_STOPS))


def _keeping(sentence: Sentence) -> re.Match[str] | None:
    cues = (_opening(pattern, sentence) for pattern in _for_script(phrases.KEEP, sentence))
    return next(filter(None, cues), None)


def _opening(pattern: str, sentence: Sentence) -> re.Match[str] | None:
    """A match at the start of the sentence, or after words such as "please" and 请."""
    start = 0
    for _ in range(12):
        if match := regex(pattern).match(sentence.own, start):
            return match
        if not (filler := regex(phrases.FILLER).match(sentence.own, start)):
            break
        start = filler.end()
    return None


def _less_joins(sentence: Sentence) -> Sentence:
    rest = sentence.own.lstrip(_JOINS).removeprefix("- ")
    return sentence[len(sentence.own) - len(rest) :]


def _after_fillers(sentence: Sentence) -> Sentence:
    lead = regex(phrases.INTERJECTIONS).match(sentence.own)
    return sentence[lead.end() :] if lead else sentence


def _asked(sentence: Sentence, said: list[Sentence], index: int) -> list[Request]:
    if (news := _news(sentence)) is not None:
        clauses = _clauses(news, said, index)
        found = [Request("add", c) for c in clauses] + [Request("replace", c, c) for c in clauses]
        return found + _retirements(news[: len(news.own.rstrip(_STOPS))], "")
    handoff = _may(phrases.HANDOFF_WORDS, sentence) and any(
        _opening(phrases.HANDOFF, part) for _, part in _parts(sentence)
    )
    found = [Request("handoff", "")] if handoff else []
    if (kept := _to_keep(sentence)) is not None:
        clauses = _clauses(kept, said, index)
        changes = [change for change in _replacements(kept.stripped(), "") if change.about != change.clause]
        return found + [Request("add", clause) for clause in clauses] + changes + _retirements(kept, "")
    before = said[index - 1].text.strip(_STOPS) if index and HIDDEN not in said[index - 1].own else ""
    return found or _replacements(sentence, before) or _retirements(sentence, before)


def _parts(sentence: Sentence) -> list[tuple[Sentence, Sentence]]:
    """Each place where a request could begin, as what precedes it and what follows."""
    sentence = _after_fillers(sentence)
    joins = regex(r"[,;—]\s*| - | (?=and |then )|(?=然后|并且)").finditer(sentence.own)
    starts = [0, *(join.end() for join in joins)][:20]
    splits = [(sentence[:start], sentence[start:]) for start in starts]
    return [
        (head, rest)
        for head, rest in splits
        if not (head.own and regex(f"{phrases.NOT_ASKING}|{phrases.NEGATED}").search(head.own))
    ]


def _news(sentence: Sentence) -> Sentence | None:
    """What stands around "update my profile", which may add a record or replace one."""
    for head, part in _parts(sentence) if _may(phrases.UPDATE_WORDS, sentence) else ():
        if cue := _opening(phrases.UPDATE, part):
            return _after_fillers(head) + _less_joins(part[cue.end() :])
    return None


def _to_keep(sentence: Sentence) -> Sentence | None:
    """The sentence less its cue, or None if it has none."""
    for head, part in _parts(sentence) if _may(phrases.KEEP_WORDS, sentence) else ():
        if not (cue := _keeping(part)):
            continue
        rest = part[cue.end() :]
        if _means_something_else(cue[0], rest, sentence):
            return None
        if not rest.own.strip(_STOPS):
            return _less_standing(_after_fillers(head))
        rest = _less_joins(rest)
        # What precedes the cue may limit the clause, unless it is plainly another errand.
        apart = regex(r"(?:and|also|then|btw|by the way|please)\b|另外|还有|对了|顺便|然后|并且|请").match(
            part.own
        )
        if apart and not regex(phrases.CONDITION).search(head.own):
            head = _NOTHING
        return _less_standing(_after_fillers(head) + rest)
    return _standing(sentence)


def _means_something_else(cue: str, rest: Sentence, sentence: Sentence) -> bool:
    if regex(phrases.NOT_A_STATEMENT if cue.lower().endswith(" that") else phrases.NOT_TO_KEEP).match(
        rest.own
    ):
        return True
    may_be_logging = mentions(cue, "记录|记下|记一下") and not rest.own.startswith((":", ",", "我们"))
    return may_be_logging and bool(regex(phrases.LOGGING).search(sentence.own))


def _standing(sentence: Sentence) -> Sentence | None:
    if not _may(phrases.STANDING_WORDS, sentence):
        return None
    sentence = _after_fillers(sentence)
    cue = regex(phrases.STANDING).search(sentence.own)
    if not cue or regex(phrases.DECLINED).search(sentence.own):
        return None
    head, rest = sentence[: cue.start()], sentence[cue.end() :]
    if regex(phrases.NOT_ASKING + r"|:\s*$").search(head.own) or _less_joins(rest).is_question:
        return None
    if not head.own or head.own.rstrip().endswith(","):
        return head + _less_joins(rest)
    return head.stripped() + rest


def _less_standing(sentence: Sentence) -> Sentence:
    """A sentence can hold two cues, as in "Remember: from now on, use tabs"."""
    return _standing(sentence) or sentence


def _clauses(rest: Sentence, said: list[Sentence], index: int) -> list[str]:
    if rest.own.strip(_STOPS):
        return [_clause(rest), *map(_clause, _halves(rest))]
    if said[index].own.rstrip().endswith(":"):
        return _items(said[index + 1 : index + 200]) or [""]
    # "Remember that." points back, and no one can tell how far: so at the whole paragraph.
    paragraph = ""
    for earlier in reversed(said[max(0, index - 20) : index]):
        if (
            earlier.is_question
            or not earlier.own.strip(HIDDEN + _STOPS)
            or (paragraph and "\n\n" in earlier.own)
        ):
            break
        paragraph = earlier.text + paragraph
    return [paragraph.strip(_STOPS) or _announced(said[index], said[index + 1 :])]


def _halves(rest: Sentence) -> list[Sentence]:
    """Two requests in one sentence, if neither limits the other."""
    again = _may("remember|记住", rest) and regex(phrases.AGAIN).search(rest.own)
    if not again:
        return []
    first, second = rest[: again.start()], rest[again.end() :]
    limited = regex(phrases.CONDITION).search(rest.own) or regex(phrases.QUALIFIER).match(second.own)
    return [] if limited else [first, second]


def _announced(cue: Sentence, after: list[Sentence]) -> str:
    """The one sentence that follows an opening "Remember this."."""
    if len(after) != 1 or _may("that| it", cue) or after[0].is_question:
        return ""
    return "" if regex(phrases.NEW_ERRAND).match(after[0].own) else _clause(after[0])


def _clause(rest: Sentence) -> str:
    text = rest.text.strip(_JOINS).rstrip(_STOPS)
    borrowed = not rest.own.strip(HIDDEN + _STOPS) and ("\n" in text or not text.startswith(('"', "“", "「")))
    return "" if borrowed else text


def _items(following: list[Sentence]) -> list[str]:
    items: list[str] = []
    previous = ""
    for sentence in following:
        marker = regex(ITEM).match(sentence.own)
        start = marker.end() if marker else 0
        # A sentence on the same line, an indented one, and one under "never do these:" belong to the item.
        if items and (not previous.endswith("\n") or items[-1].rstrip().endswith((":", "："))):
            items[-1] += sentence.text
        elif items and regex(phrases.QUALIFIER).match(sentence.own) and not marker:
            return []
        elif items and regex(phrases.EXCEPTION).match(sentence.own, start):
            items[-1] += sentence.text
        elif marker:
            items.append(sentence.text[start:])
        else:
            break
        previous = sentence.own
    return [item.strip(_STOPS) for item in items]


def _replacements(sentence: Sentence, before: str) -> list[Request]:
    for head, part in _parts(sentence) if _may(phrases.REPLACE_WORDS, sentence) else ():
        if head.own and regex(phrases.CONDITION).search(head.own):
            break
        part = _after_fillers(part)
        for pattern in _for_script(phrases.REPLACE, part):
            if cue := _opening(pattern, part):
                return _replacement(cue, part, _after_fillers(head).text.strip(_STOPS) or before)
    return []


def _replacement(cue: re.Match[str], part: Sentence, before: str) -> list[Request]:
    named = cue.groupdict()
    if regex(phrases.NOT_CHANGING).search(part.own, 0, cue.end()):
        return []
    if "stated" in named and regex(phrases.CODE).search(named["about"]):
        return []
    # In 报价有效期改成7天 the new value says nothing without its subject.
    clause = _clause(part[cue.start("stated") if "stated" in named else cue.end() :])
    about = part.text[slice(*cue.span("about"))] if "about" in named else f"{before} {clause}".strip()
    return [Request("replace", clause, about)]


def _retirements(sentence: Sentence, before: str) -> list[Request]:
    if not _may(phrases.RETIRE_WORDS, sentence):
        return []
    sentence = _after_fillers(sentence.stripped())
    for words, pattern in phrases.RETIRE:
        if not (cue := _may(words, sentence) and _opening(pattern, sentence)):
            continue
        if regex(f"{phrases.NOT_OVER}|{phrases.NOT_ASKING}|:").search(cue["about"]):
            return []
        pointer = regex(phrases.POINTER).fullmatch(cue["about"])
        about = before if pointer else sentence.text[slice(*cue.span("about"))]
        return [Request("retire", sentence.text.strip(_STOPS), about)]
    return []
