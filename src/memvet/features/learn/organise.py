"""Rows for what is on record: rules that say the same, goals since called done, and rules since corrected."""

from collections.abc import Iterator

from memvet.core.serve.serve import serve
from memvet.features.learn.filing import Row
from memvet.features.learn.messages import Heard
from memvet.features.learn.repeats import Index
from memvet.features.learn.restating import terms_of
from memvet.language.comparison import compare, other_words
from memvet.language.cues.changing import change_in
from memvet.language.cues.speech import Sentence, before_paste, sentences
from memvet.language.messages import tr
from memvet.model.kinds import kind_named
from memvet.model.record import Record
from memvet.model.scope import View
from memvet.storage.store import Store

_KINDS = ("rule", "note", "preference", "goal", "ongoing")
_RECORDS = 300
_MESSAGES = 10_000
_SHORT = 300


def on_record(store: Store) -> list[Record]:
    """The newest that are served."""
    view = View(store.visible(), store.today())
    found = store.ledger.records.newest(
        view.scopes, view.day, kinds=list(_KINDS), status="active", limit=_RECORDS
    )
    served = {hit.id for hit in serve(store, found, view, len(found)).hits}
    return [each for each in found if each.id in served]


def rows(store: Store, messages: list[Heard]) -> list[Row]:
    records = on_record(store)
    first = min((each.starts for each in records), default="9")
    later = sorted((each for each in messages if each.at > first), key=lambda each: each.at, reverse=True)
    told = Index(
        (sentence.text, (heard, sentence))
        for heard in later[:_MESSAGES]
        for sentence in before_paste(sentences(heard.words[: 2 * _SHORT]))
        if len(sentence.text) <= _SHORT and not sentence.is_question
    )
    found = {row.given["target"]: row for row in _twice(records)}
    for record in records:
        if row := _outdated(record, told):
            found[record.id] = row
    return list(found.values())


def _outdated(record: Record, told: Index[tuple[Heard, Sentence]]) -> Row | None:
    """The owner's last word on it decides."""
    terms = terms_of(record.text)
    near = told.near(terms | terms_of(" ".join(other_words(record.text))), 8)
    for heard, sentence in sorted(near, key=lambda each: each[0].at, reverse=True):
        if heard.at <= record.starts:
            break
        text, found = sentence.text.strip(), compare(record.text, sentence.text)
        if kind_named(record.kind).is_work and _calls_it_done(sentence, terms):
            reason = tr("You have since called it done.", "你后来说过这件事已经完成。")
            return Row({"action": "retire", "target": record.id, "write_reason": reason}, [(heard, text)])
        if found and found.clashes:
            reason = tr("You have since said otherwise.", "你后来有不同的说法。")
            return Row({"text": text, "target": record.id, "write_reason": reason}, [(heard, text)])
        if found and found.verdict == "same":
            break
    return None


def _calls_it_done(sentence: Sentence, terms: set[str]) -> bool:
    request = change_in(sentence)
    about = terms_of(request.about) if request and request.action == "retire" else set()
    return 2 * len(about & terms) > len(about)


def _twice(records: list[Record]) -> Iterator[Row]:
    """Of two that say the same, the one that says no more goes, or else the newer."""
    index, going = Index((each.text, each) for each in records), set()
    for record in records:
        for other in index.near(terms_of(record.text)):
            if other.id != record.id and other.id not in going and _says_it_all(other, record):
                going.add(record.id)
                reason = tr(f"Record {other.id} says the same.", f"记录 {other.id} 说的是同一件事。")
                source = [{"type": "record", "record_id": other.id, "quote": other.text}]
                yield Row(
                    {"action": "retire", "target": record.id, "write_reason": reason, "source": source}, []
                )
                break


def _says_it_all(keeper: Record, record: Record) -> bool:
    reach = ("scope", "subject", "task", "paths", "commands", "enforce", "valid_until", "body")
    if any(getattr(keeper, name) != getattr(record, name) for name in reach):
        return False
    return bool((found := compare(record.text, keeper.text)) and found.verdict == "same")
