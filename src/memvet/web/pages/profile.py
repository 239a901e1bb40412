"""The owner's profile."""

from memvet.model.kinds import PROFILE
from memvet.model.record import Record
from memvet.web.visit import PAGE_SIZE, Page, Shown, Visit


def _profile(visit: Visit) -> Shown:
    store, today = visit.store, visit.store.today()

    def newest(status: str, *kinds: str) -> list[Record]:
        found = store.ledger.records.newest(None, today, kinds=kinds, status=status, limit=PAGE_SIZE + 1)
        return [each.on(today) for each in found]

    return Shown(
        "profile.html",
        {
            "sections": {kind: newest("active", kind) for kind in PROFILE},
            "history": newest("archived", *PROFILE)[:PAGE_SIZE],
            "most": PAGE_SIZE,
            "path": str(store.folder / store.config.profile_file),
        },
    )


PAGES = (Page("/profile", _profile),)
