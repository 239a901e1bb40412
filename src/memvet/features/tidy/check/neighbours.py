"""Entries that repeat or contradict another in the same index."""

from memvet.features.tidy.check.finder import Finder, sought, words_of
from memvet.features.tidy.check.findings import Checked, Finding
from memvet.features.tidy.read.index import Entry
from memvet.features.tidy.read.prose import essence, regex
from memvet.language.comparison import compare
from memvet.language.fold import fold
from memvet.model.tidying import UNSOURCED

_CANDIDATES = 4
_TIMED = r"\W{0,3}[\d/.-]{8,10}[ T]\d\d?:\d\d"


def with_duplicates(checked: list[Checked]) -> list[Checked]:
    firsts: dict[tuple[str, ...], Checked] = {}
    found = []
    for each in checked:
        first = firsts.setdefault(_identity(each.entry), each)
        is_repeat = first is not each and each.finding.code not in ("secret", "gap", "finished")
        found.append(
            each._replace(finding=Finding("duplicate", line=first.entry.line)) if is_repeat else each
        )
    return found


def with_contradictions(checked: list[Checked]) -> list[Checked]:
    """Where no source decides, two lines that clash are both put to the owner."""
    standing = {at: each.entry.text for at, each in enumerate(checked) if _is_asserted(each)}
    finder, found = Finder({at: words_of(text) for at, text in standing.items()}), list(checked)
    for at in (at for at in standing if checked[at].finding.code in UNSOURCED):
        entry = checked[at].entry
        near = (checked[other].entry for other in finder.near(sought(entry.text), _CANDIDATES))
        if other := next(
            (each for each in near if each.written is not entry.written and _clash(entry, each)), None
        ):
            found[at] = checked[at]._replace(
                finding=Finding("contradiction", name=other.text, line=other.line)
            )
    return found


def _is_asserted(checked: Checked) -> bool:
    """The words above a list are often only its title, and a diary's entry holds for its own hour."""
    entry, sort, finding = checked
    is_title = entry.body and (entry.written.form != "bullet" or entry.text.endswith((":", "：")))
    is_passing = sort in ("suggestion", "progress") or regex(_TIMED).match(entry.text)
    return finding.action != "history" and not (is_passing or entry.secret or is_title)


def _identity(entry: Entry) -> tuple[str, ...]:
    """The same words mean something else under another heading."""
    return fold(entry.text).rstrip(".。!"), fold(entry.body), entry.topic, entry.number


def _clash(one: Entry, other: Entry) -> bool:
    if one.topic != other.topic or one.number or other.number:
        return False
    first, second = (essence(each.text) for each in sorted((one, other), key=lambda each: each.line))
    return all(
        each and each.clashes and each.closeness >= 0.8
        for each in (compare(first, second), compare(second, first))
    )
