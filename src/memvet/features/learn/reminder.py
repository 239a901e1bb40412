"""The line that suggests `learn`. It counts what the prompt hook has hinted at, and opens no transcript."""

from contextlib import suppress
from datetime import timedelta

from memvet.language.messages import tr
from memvet.model.errors import MemvetError
from memvet.model.time import instant
from memvet.storage.ledger.learning import RAISED
from memvet.storage.store import Store

_EVERY = timedelta(days=7)
_AT_LEAST = 2


def reminder(store: Store) -> str:
    learning = store.ledger.learning
    last = learning.last(store.scope, RAISED)
    if (
        last > instant(store.clock() - _EVERY)
        or (total := learning.hints_since(store.scope, last)) < _AT_LEAST
    ):
        return ""
    # With the ledger busy, it keeps until the next conversation.
    with suppress(MemvetError), store.ledger.transaction(durable=False):
        learning.note(store.scope, RAISED, store.now())
        return tr(
            f'{total} of your recent messages may hold a rule. Say "learn from my corrections" here, or run `memvet learn`.',
            f"你最近有 {total} 条消息可能含有长期规则。可以在这里说“从我的纠正中学习”，或运行 `memvet learn`。",
        )
    return ""
