"""Where an entry can be split: into its sentences and clauses, or into the items under it."""

from collections.abc import Callable

from memvet.features.tidy.read.index import Entry
from memvet.features.tidy.read.prose import cut, plain, regex, row_text, sentences, table_rows, trimmed
from memvet.features.transfer.drafting import titled
from memvet.frozen import replace
from memvet.language.messages import language_of
from memvet.language.numbers import values
from memvet.language.patterns import narrow
from memvet.language.terms import search_terms
from memvet.sources import grouping, outline

_BETWEEN_CLAUSES = r",(?! ?\d)\s*| [—–] |——|(?<=\w) (?=and (?:the|we|i|our|my) )"
_A_SETTING = r"^\W{0,3}(?:if|when|whenever|after|before|once|until)\b|^(?:如果|若|当(?!前))|[时后前话]\W*$"
_MARKED = ("[x]", "[X]", "~~")


def clauses(entry: Entry, sign: Callable[[str], object]) -> list[Entry]:
    """Its sentences, and clauses whose `sign` differs. Each part's text keeps what joined it to the next."""
    if entry.secret or entry.record_id or entry.written.form == "block" or entry.text.startswith(_MARKED):
        return [entry]
    whole = _joined(sentences(entry.text), lambda before, after: True)
    texts = [each for sentence in whole for each in _clauses(sentence, sign)]
    if len(texts) < 2:
        return [entry]
    return [*(replace(entry, text=text, body="") for text in texts[:-1]), replace(entry, text=texts[-1])]


def items(entry: Entry) -> list[Entry]:
    """The rows of its table or the items of its list, after its own text unless that is only their label."""
    if not entry.body or entry.secret or entry.record_id:
        return []
    below = _rows(entry.body) or _bullets(entry.body)
    is_block = entry.written.form == "block"
    stands = not is_block and not _is_label(entry.text)
    if not below or (stands and any(_leans_back(text) for _, text, _ in below)):
        return []
    label = "" if stands or is_block else plain(entry.text).rstrip(":：.。")
    parts = [replace(entry, body="")] if stands else []
    start = _body_line(entry)
    for at, text, body in below:
        # A tick or a strike only counts at the start.
        named = text if text.startswith(("[ ]", *_MARKED)) else titled(label, text)
        parts.append(replace(entry, line=start + at, text=named, body=body))
    return parts


def is_bare_label(entry: Entry) -> bool:
    """Whether all that it says is in its body, as with "Shipping" above a list."""
    return bool(entry.body) and not _says_something(entry.text)


def _rows(body: str) -> list[tuple[int, str, str]]:
    """Nothing unless the body is one table, so that no line is lost."""
    lines = body.split("\n")
    rows = [(at, row_text(row), "") for at, row in table_rows(lines)]
    return [row for row in rows if row[1]] if len(rows) == len(lines) - 2 else []


def _bullets(body: str) -> list[tuple[int, str, str]]:
    found, loose = outline.outline(body)
    found = list(found[0].steps) if len(found) == 1 and found[0].form == "block" and found[0].steps else found
    is_list = not loose and all(each.form == "bullet" for each in found)
    return [(each.first - 1, each.text, each.nested) for each in found] if is_list else []


def _body_line(entry: Entry) -> int:
    first, written = entry.body.partition("\n")[0].strip(), entry.written
    lines = range(entry.line, written.last + 1)
    return next((line for line in lines if written.raw[line - written.first].strip() == first), entry.line)


def _is_label(text: str) -> bool:
    text = plain(text)
    return text.endswith((":", "：")) or (len(text.encode()) <= 32 and not values(text))


def _leans_back(text: str) -> bool:
    # A clause cut from a sentence starts in lower case, and "this week" is no pronoun.
    words = regex(r"\bthis (?=week|month|quarter|year)").sub("", trimmed(text))
    return grouping.refers_back(words[:1].upper() + words[1:]) or bool(
        regex(r"\W*(?:[尚还]未|not|only|\w+ed by)").match(words)
    )


def _clauses(sentence: str, sign: Callable[[str], object]) -> list[str]:
    def apart(before: str, after: str) -> bool:
        ours, theirs = sign(trimmed(before)), sign(trimmed(after))
        # Either both have a statement of their own in the sources, or one is no rule at all.
        is_mixed = {ours, theirs} & {"progress", "suggestion"} or {ours, theirs}.isdisjoint(
            ("preference", "fact")
        )
        return (
            bool(ours and theirs and is_mixed)
            and ours != theirs
            and not regex(_A_SETTING).search(narrow(before))
        )

    pieces = cut(sentence, _BETWEEN_CLAUSES)
    return _joined(pieces, apart) if len(pieces) <= 12 else [sentence]


def _joined(pieces: list[str], apart: Callable[[str, str], bool]) -> list[str]:
    """A piece that makes no sense alone stays with the one before it."""
    found = pieces[:1]
    for piece in pieces[1:]:
        stands = _says_something(piece) and not _leans_back(piece)
        if stands and _says_something(found[-1][:200]) and apart(found[-1], piece):
            found.append(piece)
        else:
            found[-1] += piece
    return found


def _says_something(text: str) -> bool:
    return len(search_terms(text)) >= (3 if language_of(text) == "zh" else 2)
