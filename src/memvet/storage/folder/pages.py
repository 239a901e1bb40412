"""The pages: the profile and each topic, with the records that they list."""

from collections.abc import Iterable
from pathlib import Path

from memvet.frozen import frozen
from memvet.language.messages import language, language_of, speaking, tr
from memvet.model.kinds import PROFILE
from memvet.model.record import Record
from memvet.model.scope import GLOBAL
from memvet.storage.folder import page_file
from memvet.storage.folder.layout import lone_slug
from memvet.storage.folder.markdown import inline
from memvet.storage.folder.page_file import HEADINGS, HISTORY, Line
from memvet.storage.store import Store

TOPICS = "topics"
# A section lists this many records at most, so that a write costs the same in a store of any size.
MOST = 300


def topic_page(subject: str) -> str:
    return f"{TOPICS}/{lone_slug(subject)}.md"


def name_for(store: Store, record: Record) -> str | None:
    """The page on which the record belongs, relative to the folder."""
    if record.kind == "topic":
        return topic_page(record.subject or record.key or next(iter(record.tags), record.text))
    return store.config.profile_file if record.kind in PROFILE and record.scope == GLOBAL else None


def section_of(record: Record) -> str:
    return record.kind if record.status == "active" else HISTORY


@frozen
class Page:
    name: str
    path: Path
    kinds: tuple[str, ...]
    records: dict[str, Record]  # oldest first, each with today's status
    is_full: bool

    @classmethod
    def load(cls, store: Store, name: str) -> "Page":
        today, ledger = store.today(), store.ledger
        if is_topic := name.startswith(f"{TOPICS}/"):
            groups = [ledger.pages.records(name, MOST)]
        else:
            asked = [*(([kind], "active") for kind in PROFILE), (PROFILE, "archived"), (PROFILE, "expired")]
            groups = [
                ledger.records.newest([GLOBAL], today, kinds=kinds, status=status, limit=MOST)
                for kinds, status in asked
            ]
        found = (record.on(today) for group in groups for record in reversed(group))
        listed = {
            record.id: record
            for record in found
            if record.holds(today) or (record.status in ("archived", "expired") and record.accepted_at)
        }
        is_full = any(len(group) == MOST for group in groups)
        return cls(name, store.folder / name, ("topic",) if is_topic else PROFILE, listed, is_full)

    @property
    def subject(self) -> str | None:
        """What a topic's page is about."""
        if self.kinds == PROFILE:
            return None
        return next((each.subject for each in self.records.values() if each.subject), self.path.stem)

    def template(self, language: str) -> list[Line]:
        with speaking(language):
            title = inline(self.subject) if self.subject else tr("Profile", "个人情况")
            guide = tr(
                "<!-- Edit freely, then run `memvet sync`: a new line is added, a changed line replaces\n"
                "the old one, and a removed line is retired. Your own headings and comments stay. -->",
                "<!-- 可以直接编辑，然后运行 `memvet sync`：新写的行会被添加，改过的行替换原来的，\n"
                "删掉的行会归档。你自己的标题和注释都会保留。 -->",
            )
        headings = [page_file.heading(section, language).raw for section in (*self.kinds, HISTORY)]
        return page_file.parse("\n\n".join((f"# {title}", guide, *headings)))

    def language(self, store: Store, lines: Iterable[Line] = ()) -> str:
        """The owner's setting, else the headings' language: hosts start us with no locale."""
        if store.config.language:
            return store.config.language
        if first := next((line for line in lines if line.form == "heading" and line.text), None):
            return "zh" if HEADINGS[first.text][1] in first.raw else "en"
        sample = " ".join(record.text[:60] for record in list(self.records.values())[:20])
        return "zh" if "zh" in (language(), language_of(sample)) else "en"


def names(store: Store) -> list[str]:
    """Every page, also a topic that the owner began by hand."""
    files = (f"{TOPICS}/{path.name}" for path in sorted(store.folder.glob(f"{TOPICS}/*.md")))
    topics = (name for name in files if name == topic_page(Path(name).stem))
    return list(dict.fromkeys((store.config.profile_file, *store.ledger.pages.names(), *topics)))
