"""What needs no offering: it is on record, in an instruction file or on a card, or is about a person."""

from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from memvet.core.admit.person_names import names_someone
from memvet.core.admit.related import related
from memvet.features.learn.repeats import Group, Index
from memvet.features.learn.restating import is_a_repeat, terms_of
from memvet.language.comparison import compare
from memvet.language.cues.speech import sentences
from memvet.language.mentions import mentions_in
from memvet.language.personal import private_matter
from memvet.model.cards import WRITING
from memvet.model.errors import MemvetError
from memvet.model.record import Record
from memvet.sources.instructions import is_instruction_file
from memvet.sources.loaded import with_imports
from memvet.sources.outline import outline
from memvet.sources.text import read_text
from memvet.sources.transcripts.lines import home_of
from memvet.storage.ledger.learning import OFFERED, READ
from memvet.storage.store import Store

_IN_THE_PROJECT = ("*", ".*/*.md", ".*/rules*/**/*", ".github/instructions/**/*", ".kiro/steering/*")


class Known:
    def __init__(self, store: Store) -> None:
        self._store = store
        self._states = store.ledger.learning.states(store.scope)
        teams = (record.text for record in store.from_team.records)
        self._settled = Index((text, text) for text in (*_instructions(store), *_on_cards(store), *teams))

    def was_offered(self, group: Group) -> bool:
        """What an agent passed over comes back once the owner says it again."""
        states = {self._states.get(each.id) for each in group.messages}
        return OFFERED in states or states == {READ}

    def is_settled(self, text: str) -> bool:
        near = self._settled.near(terms_of(text))
        return any(is_a_repeat(other, text) or _is_same(other, text) for other in near)

    def is_news(self, group: Group) -> bool:
        if self.was_offered(group) or self.is_settled(text := group.text) or self.is_about_a_person(text):
            return False
        draft, records = Record(text=text, scope=self._store.scope), self._store.ledger.records
        if records.with_digest(draft.digest):
            return False
        said_at = group.newest_first[0].at
        for other in related(self._store, draft):
            record = records.get(other.id)
            # What the owner has decided since has the last word.
            if record and (
                _is_same(record.text, text) or (other.relation == "conflict" and record.starts > said_at)
            ):
                return False
        return True

    def is_about_a_person(self, text: str) -> bool:
        """Any capitalised word may be a name, but most are tools', so only a likely one counts."""
        found = mentions_in(text)
        is_likely = found.is_sure or found.likely or private_matter(text)
        return bool(is_likely) or names_someone(self._store, Record(text=text))


def _is_same(settled: str, text: str) -> bool:
    return bool((found := compare(text, settled)) and found.verdict == "same")


def _instructions(store: Store) -> Iterator[str]:
    for file in with_imports(_instruction_files(store.root or store.cwd)):
        with suppress(MemvetError):
            for entry in outline(read_text(file)).entries:
                yield from (each.text for each in sentences(f"{entry.text}\n{entry.nested}".replace("`", "")))


def _instruction_files(root: Path) -> Iterator[Path]:
    found = (path for pattern in _IN_THE_PROJECT for path in root.glob(pattern))
    yield from (path for path in found if is_instruction_file(path.relative_to(root)))
    yield home_of("CLAUDE_CONFIG_DIR", ".claude") / "CLAUDE.md"
    yield home_of("CODEX_HOME", ".codex") / "AGENTS.md"
    yield home_of("GEMINI_CLI_HOME") / ".gemini" / "GEMINI.md"


def _on_cards(store: Store) -> Iterator[str]:
    """Whoever proposed it, and in whatever words: a quote stands for the rule that was made of it."""
    for scope in store.visible():
        for change in store.ledger.cards.in_scope(scope):
            quotes = [each.quote for each in change.source if each.type == "message" and each.quote]
            if change.action in WRITING and (quotes or change.state in ("pending", "rejected")):
                yield from quotes
                yield from [change.text] if change.state in ("pending", "rejected") else []
