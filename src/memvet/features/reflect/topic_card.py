"""An agent's card for opening a topic. Accepting it makes a working folder among the notes, and no record."""

import os
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

from memvet.core.admit import authority, evidence, timing
from memvet.core.cards.card_type import CardType
from memvet.core.decide import inbox
from memvet.core.decide.propose import answered_once
from memvet.core.decide.write import Write
from memvet.features.reflect.topics import working_file, write_topic
from memvet.frozen import frozen
from memvet.language.messages import tr
from memvet.model.cards import Change, Payload, Proposal
from memvet.model.drafts import read_draft
from memvet.model.errors import all_of, refuse
from memvet.model.record import Record
from memvet.model.results import Outcome
from memvet.model.views import CardView, RowView
from memvet.storage.store import Store


@frozen
class Folder(Payload):
    notes: str = ""
    category: str | None = None
    path: str = ""  # of its topic.md, as the card shows it


class TopicCard(CardType):
    def accept(self, write: Write, card: Proposal, change: Change) -> Record:
        folder = Folder.of(change)
        write_topic(
            write, change.text, working_file(write.store, change.text, folder.category, Path(folder.notes))
        )
        return change.draft

    def view(self, card: Proposal, changes: Sequence[Change] = ()) -> CardView:
        return CardView(tr("Open a topic", "开专题"))

    def row(self, change: Change) -> RowView:
        makes = tr(
            f"It makes {Folder.of(change).path}, outside memory.",
            f"将在记忆库之外建立 {Folder.of(change).path}。",
        )
        usual = super().row(change)
        prose = (tr(f"Open the topic {change.text}", f"开专题：{change.text}"), makes, usual.reason)
        return usual._replace(prose=list(filter(None, prose)), notes=[makes])


TYPE = TopicCard()


def propose_topic(store: Store, agent: str, given: Mapping[str, Any]) -> Outcome:
    """The text is the topic's name, the subject its category, and the one path the folder of notes."""
    fields = {name: given.get(name) for name in ("text", "subject", "paths", "write_reason")}
    return answered_once(store, agent, given.get("request_id"), lambda write: _file(write, fields))


def _file(write: Write, fields: Mapping[str, Any]) -> Outcome:
    store, (draft, unread) = write.store, read_draft(fields)
    secrets = authority.secrets_in(draft)
    refuse(all_of(unread) + secrets + authority.authority(store, write.actor, store.scope))
    notes = (store.cwd / os.path.expanduser(next(iter(draft.paths), "."))).resolve()  # noqa: PTH111 (it never raises)
    if not notes.is_relative_to(store.cwd.resolve()):
        evidence.readable_path(store, notes)
    category = draft.subject or tr("topics", "专题")
    folder = Folder(str(notes), category, str(working_file(store, draft.text, category, notes)))
    for card in inbox.of_type(store, "topic"):
        if any(Folder.of(each) == folder for each in store.ledger.cards.changes(card.id)):
            return Outcome("duplicate", proposal_id=card.id)
    refuse(timing.room_for_a_card(store, write.actor))
    named = Record(text=draft.text, kind="topic", scope=store.scope, write_reason=draft.write_reason)
    card = inbox.new_card(write, "topic")
    inbox.file_changes(write, card, [Change(action="open_topic", draft=named, origin=folder.stored())])
    return Outcome("pending", proposal_id=card.id)
