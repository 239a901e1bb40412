"""The owner's say over what agents have left behind."""

from memvet.core.guard import strikes
from memvet.features.people import deferrals
from memvet.handle import store_of
from memvet.memory import Memory
from memvet.model.results import Event


class Oversight:
    def __init__(self, memory: Memory) -> None:
        self._memory = memory

    def resume(self, agent: str) -> list[str]:
        """Let a paused agent write again, and return the scopes in which it was paused."""
        with store_of(self._memory) as store:
            return strikes.resume(store, agent)

    def withdraw_deferral(self, id: str) -> str:
        with store_of(self._memory) as store:
            return deferrals.withdraw(store, id).id

    def event_of(self, receipt: str) -> Event | None:
        """None if nothing was written."""
        with store_of(self._memory) as store:
            event = store.ledger.audit.event_of(receipt)
        # A team's receipts are in its own log.
        return event or next((each for each in self._memory.log() if each.receipt == receipt), None)
