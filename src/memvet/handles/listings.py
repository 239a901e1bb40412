"""What holds, as text that an agent loads whole."""

from memvet.backends import backend_for
from memvet.core.serve.listing import listing
from memvet.core.serve.lookup import find_record
from memvet.core.serve.serve import serve
from memvet.handle import Handle, store_of
from memvet.model.frame import answer_text
from memvet.model.kinds import KINDS, PEOPLE, PROFILE
from memvet.model.scope import View

_FIRST = ("rule", *PROFILE)
_INDEX = (_FIRST, [kind for kind in KINDS if kind not in (*_FIRST, *PEOPLE)])


class Listings:
    def __init__(self, handle: Handle) -> None:
        self._handle = handle

    def profile(self) -> str:
        with store_of(self._handle) as store:
            return listing(store, [PROFILE])

    def index(self) -> str:
        with store_of(self._handle) as store:
            with_team, missing = backend_for(store).with_team_records()
            return listing(with_team, _INDEX, missing)

    def record(self, id: str) -> str:
        with store_of(self._handle) as store:
            backend = backend_for(store)
            found = (
                backend.explain(id, as_agent=True)
                if backend.team_url()
                else find_record(store, id, as_agent=True)
            )
            return answer_text(serve(store, [found], View((*store.visible(), found.scope), store.today()), 1))
