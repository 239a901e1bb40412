"""Trying a command or an edit against the rules, as the owner. Nothing is run, held or counted."""

import os

from memvet.backends import backend_for
from memvet.core.guard import offences, rules
from memvet.handle import Handle, store_of
from memvet.model.errors import MemvetError
from memvet.model.hooks import ToolCall
from memvet.model.triggers import Firing


def would_fire(handle: Handle, command: str, edited: str) -> list[Firing]:
    call = ToolCall()
    call.script, call.powershell, call.edits = command, os.name == "nt", [edited] if edited else []
    with store_of(handle) as store:
        backend = backend_for(store)
        backend.fetch_triggers()
        matches = rules.matched(store, offences.examined(str(store.home), str(store.cwd), call), None)
        records, missing = backend.records_by_id(list(matches))
        if missing and not records:
            raise MemvetError(missing[0].reason, missing[0].message)
        return rules.fired(store, records, matches, None)
