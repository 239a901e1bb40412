"""Records that are written outside memvet: from a template in an editor, or piped in as JSON."""

from pathlib import Path

from memvet.backends import backend_for
from memvet.core.decide import templates
from memvet.handle import store_of
from memvet.language.secrets import mask
from memvet.memory import Memory
from memvet.model.record import new_id
from memvet.model.results import Outcome
from memvet.model.serial import load_json
from memvet.sources.text import decode, read_text
from memvet.storage.atomic import write_file


def read_piped(data: bytes, name: str) -> object:
    """In whatever encoding the shell used."""
    return load_json(decode(data, Path(name)))


class Authoring:
    """A project record or a reflection, from its template."""

    def __init__(self, memory: Memory, kind: str, replaces: str | None) -> None:
        self._memory, self._kind, self._replaces = memory, kind, replaces
        self._drafts = memory.home / "drafts"

    def template(self) -> str:
        with store_of(self._memory) as store:
            return templates.template(store, self._kind, self._replaces, backend_for(store).explain)

    def begin(self, template: str) -> Path:
        """A new draft in the home, for an editor to open."""
        draft = self._drafts / f"{self._kind}-{new_id()}.md"
        write_file(draft, template)
        return draft

    def submit(self, draft: Path) -> Outcome:
        """A draft from `begin` is removed once saved. Refused, it stays, with any secret masked."""
        text = read_text(draft)
        with store_of(self._memory) as store:
            backend = backend_for(store)
            outcome = templates.submit(
                store, self._kind, text, self._replaces, backend.explain, backend.remember
            )
        if draft.parent == self._drafts:
            if outcome.status == "refused":
                write_file(draft, mask(text))
            else:
                draft.unlink()
        return outcome
