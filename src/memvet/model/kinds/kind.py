"""What a kind of record can say about itself. The core reads these, and names no kind."""

from collections.abc import Mapping
from datetime import date
from typing import NamedTuple

from memvet.frozen import replace
from memvet.language.messages import label, tr
from memvet.model.errors import Problem
from memvet.model.record import Record

Words = tuple[str, str]  # in English and in Chinese

END_CONDITIONS = ("validity", "revision_or_revocation")
FIELD_HINTS: dict[str, Words] = {
    "subject": ("what it is about", "它是关于什么的"),
    "write_reason": ("which later task needs it", "以后哪项任务会用到它"),
    "read_trigger": ("when to read it", "什么时候该读它"),
    "validity": ("what would end it", "什么情况下它不再成立"),
    "revision_or_revocation": ("what to do then", "到时该如何修订或撤销"),
    "path": ("the authoritative file, if there is one", "权威文件（如有）"),
    "quote": ("a few words from that file", "该文件中的一小段原文"),
}


class Section(NamedTuple):
    heading: Words
    hint: Words


class Kind:
    name = chinese = ""
    hint: Words = ("", "")  # what belongs in its text
    sections: Mapping[str, Section] = {}
    header: Mapping[str, Words] = {}  # the fields that its template asks for

    private = False  # it is global unless told otherwise, and never written into a repository
    needs_a_card = False  # from an agent, in every mode
    card = "proposal"  # the type of card on which an agent's draft waits
    only_when_asked = False  # a score alone never saves it
    is_work = False  # it can be finished
    may_end = False  # "this week" in its text is its last day, and not a deadline or the time of an event
    cites_its_kind = True
    # An agent's account of work, saved in the agent's words when the owner asks for one by its name. It stands
    # beside other records without conflict, and beside changed files without going stale.
    is_a_report = False
    lives: int | None = None  # days, at most
    names_files_in: tuple[
        str, ...
    ] = ()  # the sections whose files are pinned, to say later which have changed
    in_brief: tuple[str, ...] = ()  # the sections that the opening context shows, where all do not fit

    def __init__(self, name: str = "", chinese: str = "", **traits: bool) -> None:
        vars(self).update(traits, name=name or self.name, chinese=chinese or self.chinese)

    def filled(self, draft: Record, today: date) -> Record:
        """A new draft with what its kind can derive."""
        return draft

    def problems(self, draft: Record) -> list[Problem]:
        """What an agent's draft, or a filled-in template, lacks."""
        unknown = ", ".join(key for key in draft.sections if key not in self.sections)
        known = ", ".join(self.sections)
        cause = tr(f"A {self.name} has no section {unknown}. ", f"{label(self.name)}没有 {unknown} 小节。")
        mend = tr(f"Use {known}.", f"请使用 {known}。") if known else tr("Use body.", "请写在 body 中。")
        return [Problem("unknown_section", cause + mend)] if unknown else []

    def series(self, record: Record) -> str | None:
        """A record takes the place of the last one in its series, without naming it."""
        return None

    def as_saved(self, draft: Record, earlier: Record | None) -> Record:
        """The rules that hold whichever way a new record comes. `earlier` is the version before it."""
        return draft

    def notes(self, record: Record) -> list[str]:
        """What its line is served with."""
        return []

    def reminders(self, record: Record) -> list[str]:
        """What it is served with, under its line."""
        return []


class ProjectKind(Kind):
    """It has the common header and every one of its sections, with no placeholders."""

    header = {
        name: FIELD_HINTS[name] for name in ("subject", "write_reason", "read_trigger", *END_CONDITIONS)
    }

    def problems(self, draft: Record) -> list[Problem]:
        from memvet.model.kinds.placeholders import placeholders

        fields = {
            name: hint
            for name, hint in self.header.items()
            if name in ("subject", "read_trigger", *END_CONDITIONS) and not getattr(draft, name)
        }
        sections = {
            f"sections.{key}": each.hint for key, each in self.sections.items() if key not in draft.sections
        }
        missing = [
            Problem(code, tr(f"Give {name}: {english}.", f"请填写 {name}：{chinese}。"))
            for code, hints in (("missing_field", fields), ("missing_section", sections))
            for name, (english, chinese) in hints.items()
        ]
        return super().problems(draft) + missing + placeholders(draft)


def with_details(record: Record, details: Mapping[str, str | None]) -> Record:
    """Those that are None are taken away."""
    return replace(
        record, details={name: each for name, each in {**record.details, **details}.items() if each}
    )
