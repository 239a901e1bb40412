"""Whether the owner has asked an agent to learn."""

from datetime import timedelta

from memvet.core.admit.consent import messages_of
from memvet.language.cues.speech import before_paste, sentences
from memvet.language.messages import tr
from memvet.language.negation import is_negated
from memvet.language.patterns import regex
from memvet.model.errors import MemvetError
from memvet.model.record import Turn
from memvet.model.time import instant
from memvet.storage.ledger.learning import ASKED
from memvet.storage.store import Store

_STANDS = timedelta(hours=1)
# To learn, and from what: both in one sentence, in either order.
_LEARN = r"\blearn\b|学[习一学到]|(?:总结|提炼|整理|找出)(?=.*(?:规则|经验|教训|偏好|纠正))"
_FROM = (
    r"\b(?:my|our|past|previous|earlier|old)(?: \w+){0,2}"
    r" (?:conversations|chats|sessions|transcripts|messages|feedback|history)\b|\bcorrect(?:ions|ed)\b"
    r"|\bi(?:'ve| have)?(?: already)? (?:said|told|typed)|\bmemvet\b|(?<![\w-])learn tool"
    r"|纠正|我(?:以前|之前|过去)?(?:[跟对和]你)?说过|(?:以前|之前|过去|过往|历史)的?(?:对话|聊天|会话)|(?:聊天|对话)记录"
)
# Before the verb, in its clause: it is asked about, or somebody else is to learn.
_NOT_AN_ORDER = (
    r"^\W*(?:how|what|why|when|does|did|is)\b|\b(?:i|we)(?:'d| would)?(?: want| like| need)?(?: to)? $"
    r"|\b(?:the|a|our) \w+ (?:(?:should|must|can|will|to) )?$|怎么|如何|为什么|我[想要在]$"
)


def note_asked(store: Store) -> None:
    """The owner chose the `learn` prompt in their host, or said yes in its form."""
    with store.ledger.transaction(durable=False):
        store.ledger.learning.note(store.scope, ASKED, store.now())


def has_asked(store: Store, turn: Turn) -> bool:
    if turn.scripted:
        return False
    since = instant(store.clock() - _STANDS)
    if store.ledger.learning.last(store.scope, ASKED) > since:
        return True
    threads = {each.thread for each in messages_of(store, turn)}
    # A message that `learn` kept from a transcript is evidence, and never consent.
    old = store.ledger.learning.states(store.scope)
    recent = (each for each in store.ledger.messages.since(store.scope, since) if each.id not in old)
    return any(_asks(each.text) for each in recent if each.thread in threads and not each.scripted)


def require_asked(store: Store, turn: Turn) -> None:
    """In any doubt the agent gets nothing, and is told what the owner can say."""
    if has_asked(store, turn):
        return
    raise MemvetError(
        "not_asked",
        tr(
            'Past conversations are read only when the owner asks. They can say "learn from my corrections", choose '
            "memvet's learn prompt, or run `memvet learn`.",
            "只有所有者提出要求，才会读取过去的对话。所有者可以说“从我的纠正中学习”、选用 memvet 的 learn 提示，"
            "或运行 `memvet learn`。",
        ),
    )


def _asks(message: str) -> bool:
    for sentence in before_paste(sentences(message)):
        verb = regex(_LEARN).search(sentence.own)
        if verb and regex(_FROM).search(sentence.own):
            lead = regex("[,;]").split(sentence.own[: verb.start()])[-1]
            return not (is_negated(lead) or regex(_NOT_AN_ORDER).search(lead))
    return False
