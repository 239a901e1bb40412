"""A text as clauses: what each is about, what it says of that, and what it says no longer holds."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import pairwise

from memvet.language.conflicts.words import Word, words

Row = list[Word]

VERBS = frozenset({"verb", "one", "many", "lead", "set", "move"})
NOUNS = frozenset({"word", "name", "facet", "role", "kin"})
WHEN = frozenset({"date", "weekday", "clock", "daypart", "frequency", "quarter"})
WHERE = frozenset({"live", "host", "store", "locate"})
_TERMS = NOUNS | {"verb", "one", "many", "lead"}
_MATTER = _TERMS | {"value"}
_OPENS_PREDICATE = VERBS | {"be", "was", "modal", "not", "ended"}
_KEPT_IN_ORDER = NOUNS | VERBS | {"value", "link", "the", "be", "was"}
_DETERMINERS = ("the", "a", "my", "our", "every", "each", "any", "his", "her", "their")
_ASIDES = ("filler", "change", "also")
_NUMBERED = frozenset(
    """agent build client custom entri fact group item job line node note number order phase plan project propos record
    region room rule server servic site step store task team ticket tier user warehous worker writer zone""".split()  # noqa: SIM905
)
_NOTHING = Word("", "")
_MOST_CLAUSES = 24
_LONGEST_TOPIC = 12


@dataclass(frozen=True, slots=True)
class Clause:
    subject: tuple[Word, ...]
    predicate: tuple[Word, ...]
    row: tuple[Word, ...]  # Every word, in order.
    about: frozenset[str]  # The subject's keys.
    terms: frozenset[str]  # The keys of all subject matter but the values.
    keys: frozenset[str]  # Terms and values together.
    values: dict[str, set[str]]  # By unit or sort.
    former: frozenset[str]  # What was given up: "from npm", "instead of tabs".
    roles: frozenset[str]
    negated: bool
    changed: bool
    personal: bool  # It speaks of "I", not of "we".
    attribute: bool  # The subject has one value: "my manager", "the capital of Peru".
    event: bool  # It happened once, and may happen again.


def read_clauses(text: str) -> list[Clause]:
    found: list[Clause] = []
    label: Row = []
    topic: Row = []
    rows = _rows(_without_stamp(words(text)))[:_MOST_CLAUSES]
    for whole, mark in rows:
        row, former = _without_former(whole)
        subject, predicate = _split(row)
        if mark == ":" and (not predicate or len(row) < 6):
            label = [word for word in row if word.role in _MATTER][:_LONGEST_TOPIC]
            topic = []
            continue
        if not any(word.role in _MATTER or word.role == "self" for word in subject):
            subject = topic + subject
        topic = [word for word in subject if word.role in _MATTER][:_LONGEST_TOPIC]
        if label and not predicate and len(rows) == 2:
            subject, predicate = [], [Word("is", "be"), *subject]  # "Editor: Vim"
        if mark != "?" and (predicate or former or len(row) > 2 or _has(row, ["value"])):
            found.append(_clause(*_holder_last(label + subject, predicate), former))
    return found


def _without_stamp(row: Row) -> Row:
    """A day and a time at the start say when it was written."""
    return row[2:] if [word.sort for word in row[:2]] == ["date", "clock"] else row


def _rows(row: Row) -> list[tuple[Row, str]]:
    """Each clause with the mark that ends it."""
    rows: list[tuple[Row, str]] = []
    start = 0
    for at, word in enumerate([*row, Word("", "break")]):
        if word.role != "break":
            continue
        part, start = row[start:at], at + 1
        if rows and len(part) > 1 and part[0].role in ("not", "former") and not _has(part[1:], VERBS):
            rows[-1][0].extend([Word("", "former"), *part[1:]])  # "Use pnpm, not npm."
        elif part:
            rows += [(one, word.key) for one in _coordinated(part)]
    return rows


def _has(row: Iterable[Word], roles: Iterable[str]) -> bool:
    return not {word.role for word in row}.isdisjoint(roles)


def _coordinated(row: Row) -> Iterator[Row]:
    """An "and" joins two clauses where each side has a verb of its own."""
    start, has_verb = 0, False
    for at, word in enumerate(row):
        if word.key == "and" and has_verb and _has(row[at + 1 : at + 5], _OPENS_PREDICATE):
            yield row[start:at]
            start, has_verb = at + 1, False
        has_verb = has_verb or word.role in _OPENS_PREDICATE
    yield row[start:]


def _without_former(row: Row) -> tuple[Row, Row]:
    """Takes out "from X" before "to Y", "instead of X", and the day from which a rule holds."""
    moves = _has(row, ["move"])
    for at, word in enumerate(row[:-1]):
        if word.role == "former" and row[at + 1].role not in VERBS and _has(row[:at], VERBS | {"be"}):
            return row[:at], row[at + 1 :]
        if moves and word.key in ("from", "从", "由", "replac"):
            rest = row[at + 1 :]
            ends = (n for n, w in enumerate(rest) if w.key in ("to", "with", "到", "为") or w.role in VERBS)
            end = next(ends, len(rest))
            if word.key in ("从", "由") and not _has(rest, ["move"]) and all(w.key != "到" for w in rest):
                break
            return row[: at + (word.role == "move")] + rest[end:], rest[:end]
        if (
            word.key in ("from", "从")
            and row[at + 1].sort == "date"
            and not _has(row[at + 2 :][:1], ["link"])
        ):
            return row[:at] + row[at + 2 :], []
    return row, []


def _split(row: Row) -> tuple[Row, Row]:
    at = next((at for at in range(len(row)) if _opens_predicate(row, at)), None)
    if row and row[0].key == "the" and _has(row[:at], ["relative"]):
        # "The editor that Ana uses is Vim": the subject has a verb of its own.
        at = max((at for at, word in enumerate(row) if word.role in ("be", "was")), default=at)
    if at is None and (label := _label_length(row)):
        return row[:label], row[label:]
    if at is None:
        at = next((at for at, word in enumerate(row) if at and word.role in ("link", "value")), len(row))
        # English puts a verb there, even one that the lexicon lacks: "the warranty covers two years".
        nouns = [word for word in row[:at] if word.role in NOUNS]
        at -= len(nouns) > 1 and at < len(row) and row[at - 1].role == "word" and row[at - 1].key.isascii()
    return row[:at], row[at:]


def _label_length(row: Row) -> int:
    """How many words name a numbered thing before a verb that the lexicon lacks: "Team 2 meets in room 7"."""
    for at, (noun, number, following) in enumerate(zip(row[:3], row[1:], row[2:], strict=False)):
        if noun.key in _NUMBERED and number.sort == "number" and following.role in ("word", "link"):
            return at + 2
    return 0


def _opens_predicate(row: Row, at: int) -> bool:
    word, before = row[at], row[at - 1] if at else _NOTHING
    if len(word.key) == 1 and word.role in ("many", "modal", "set") and before.role != "self":
        # Before 是 or 改成, one character is more likely part of a noun: 打车补贴, 会员费.
        return not _has(row[at + 1 : at + 8], ("be", "move"))
    if word.role in VERBS:
        # "The release plan is" and 部署时间改到: a verb's form, but part of the subject.
        after = row[at + 1] if at + 1 < len(row) else _NOTHING
        is_noun = before.role == "the" or before.key in _DETERMINERS or after.role in ("be", "was", "the")
        may_be_noun = word.role == "verb" or after.role in ("facet", "aspect")
        is_compound = may_be_noun and _has(row[at + 1 : at + 7], ("be", "move", "lead"))
        return not (is_noun and not (after.role == "the" and after.key.isascii())) and not is_compound
    if word.role == "word":
        if word.past and before.role in NOUNS:
            return not _has(row[at + 1 : at + 5], ("be", "was", "modal"))
        doer = next((w for w in reversed(row[max(at - 3, 0) : at]) if w.role not in _ASIDES), _NOTHING)
        return doer.key in ("i", "we", "我", "我们")
    return word.role in _OPENS_PREDICATE or word.key in ("在", "由")


def _holder_last(subject: Row, predicate: Row) -> tuple[Row, Row]:
    """Both "Ana leads billing" and "Ana is the billing lead" become "billing lead: Ana"."""
    if not _has(subject, _TERMS) or _has(subject, ("facet", "role")):
        return subject, predicate
    said = [word for word in predicate if word.role in _KEPT_IN_ORDER or word.role == "self"]
    roles = [word.role for word in said]
    marks = [word for word in predicate if word.role in ("not", "ended", "also", "change", "former")]
    if "lead" in roles and any(word.key in ("by", "由") for word in said):
        holder = [word._replace(role="name") for word in said if word.role in NOUNS]
        return [*subject, Word(said[roles.index("lead")].key, "role")], [*marks, Word("is", "be"), *holder]
    leads = "lead" in roles[:2] and (_has(said, NOUNS) or said[-1].key != "lead")
    is_definite = roles[:1] == ["be"] and _has(said, ("the", "self"))
    names_holder = (
        roles[:2] == ["be", "the"]
        and len(subject) < 3
        and _has(said, NOUNS | {"value"} if len(said) > 3 else NOUNS)
    )
    if not leads and not (
        is_definite and (names_holder or _has(said, ("role", "lead")) or "facet" in roles[:3])
    ):
        return subject, predicate
    slot = [word._replace(role="role") if word.role == "lead" else word for word in said]
    holder = [word._replace(role="name") if word.role == "word" else word for word in subject]
    return [word for word in slot if word.role != "be"], [*marks, Word("is", "be"), *holder]


def _clause(subject: Row, predicate: Row, former: Row) -> Clause:
    subject = [_as_subject(subject, at, predicate) for at in range(len(subject))]
    row = subject + predicate
    roles = frozenset(word.role for word in row)
    values: dict[str, set[str]] = {}
    for word in row:
        if word.role == "value":
            values.setdefault(word.sort, set()).add(word.key)
    negated = sum(word.role in ("not", "ended", "former") for word in row) % 2 == 1
    changed = bool(former) or _says_change(predicate) or "change" in roles or (negated and "done" in roles)
    happened = ("done" in roles and _has(predicate, ("verb", "many", "word"))) or any(
        word.past for word in predicate[:1]
    )
    return Clause(
        subject=tuple(word for word in subject if word.role in _MATTER),
        predicate=tuple(word for word in predicate if word.role in _KEPT_IN_ORDER),
        row=tuple(row),
        about=_keys(subject, _TERMS),
        terms=_keys(row, _TERMS),
        keys=_keys(row, _MATTER),
        values=values,
        former=_keys(former, _MATTER),
        roles=roles,
        negated=negated,
        changed=changed,
        personal=any(word.key in ("i", "my", "me", "我", "user", "用户") for word in row),
        attribute=_is_attribute(subject),
        event=happened
        and not changed
        and roles.isdisjoint(("one", "set"))
        and "switch" not in values
        and not _is_state(predicate),
    )


def _is_state(predicate: Row) -> bool:
    """Chinese marks a new state as it marks an event: 关闭了缓存, 上四年级了."""
    return predicate[0].role == "value" or (predicate[-1].key == "了" and not _has(predicate, VERBS))


def _says_change(predicate: Row) -> bool:
    for before, word in pairwise([_NOTHING, *predicate]):
        if word.role in ("move", "ended") and before.key not in _DETERMINERS:
            return True
        if predicate[0].past and before.key == "to" and (word.key[0].isdigit() or word.sort in WHEN):
            return not any(each.key == "from" for each in predicate)  # "Pushed the launch to May."
    return False


def _is_attribute(subject: Row) -> bool:
    if _has(subject, ("facet", "role", "aspect")):
        return True
    is_definite = bool(subject) and subject[0].key == "the"
    return is_definite and any(word.key == "of" or word.role == "relative" for word in subject)


def _as_subject(subject: Row, at: int, predicate: Row) -> Word:
    """A value in the subject says which thing is meant: "room 12", "the Berlin office"."""
    word = subject[at]
    if word.role != "value":
        return word
    describes = _has(subject[at + 1 :], NOUNS)
    if word.sort == "number" and "." not in word.key and not (at and subject[at - 1].sort == "frequency"):
        opens = not _has(subject[:at], NOUNS)
        if opens and describes and not _has(predicate, NOUNS | {"value"}):
            return word  # "Three snapshots are kept."
        return Word("a", "filler") if not at and word.key == "1" else Word(word.key, "name")
    if word.key[0] in "?0123456789":
        is_label = word.sort in ("date", "number") and _has(predicate, ["value"]) and _has(subject, NOUNS)
        return Word(word.key, "name") if is_label else word
    is_means = any(w.key in ("i", "we", "我") for w in subject[:at]) or (
        word.sort in WHEN and _has(subject[:at], NOUNS)
    )
    return word if is_means or (word.sort in WHEN and not describes) else Word(word.key, "word")


def _keys(row: Row, roles: frozenset[str]) -> frozenset[str]:
    return frozenset(word.key for word in row if word.role in roles)
