"""A member's client as the server sees it: the one that looked at the files and messages, and is named for it."""

from collections.abc import Mapping

from memvet.frozen import replace
from memvet.model.record import Evidence
from memvet.storage.store import Witness


class MembersClient(Witness):
    is_here = False

    def __init__(
        self, member: str, *, heard_a_request: bool = False, pins: Mapping[str, str] | None = None
    ) -> None:
        self._member, self.heard_a_request, self.pins = member, heard_a_request, pins or {}

    def account_of(self, evidence: Evidence) -> Evidence | None:
        if evidence.type not in ("message", "file", "record"):
            return None
        if evidence.verified and (evidence.quote or evidence.record_id):
            return replace(evidence, message_id=None, checked_by=self._member, erased=False)
        if evidence.type != "record" and (evidence.quote or evidence.path):
            # The server never opens a path of its own.
            return replace(
                evidence, verified=False, message_id=None, digest=None, checked_by=None, erased=False
            )
        return None

    def keeps_label(self, evidence: Evidence) -> bool:
        # A reviewer moves a team's records with the labels that they have.
        return bool(evidence.checked_by)
