"""The owner sends a prompt: capture it, and add what clearly bears on it."""

import json
from collections.abc import Iterator
from contextlib import suppress

from memvet.backends import backend_for
from memvet.core.admit.capture import observe, shortened
from memvet.handles.hooks import failures
from memvet.handles.hooks.notes import note
from memvet.language.cues import role_named
from memvet.language.messages import tr
from memvet.language.paths import named_paths
from memvet.model.errors import MemvetError
from memvet.model.hooks import HookEvent, Host, Reply
from memvet.model.record import Message, Record, Turn
from memvet.model.results import Answer
from memvet.model.scope import View, role_scope
from memvet.storage.ledger.conversations import Call
from memvet.storage.store import Store

_MATCHES = 5
_OF_A_ROLE = 100
_NAMED = 50
_QUIET = 3  # turns after a hint
_REPEATED = 600  # the most characters of a request that the note repeats


def on_prompt(store: Store, event: HookEvent, reply: Reply) -> None:
    words, host = shortened(event.prompt), event.host
    if not words:
        return
    message = _captured(store, event, words)
    conversations = store.ledger.conversations
    conversation = conversations.get(host.name, event.conversation)
    role, served = _role(store, words) or conversation.role, conversation.served
    hinted = bool(message and message.cue == "hint" and not conversation.quiet)
    quiet = _QUIET if hinted else max(conversation.quiet - 1, 0)
    backend_for(store).fetch_triggers()
    if host.recalls_per_prompt:
        if message and (lines := list(_notes(store, message, hinted))):
            reply.context.append(note(lines))
        if lost := event.history != conversation.history:
            from memvet.handles.hooks.start import open_again

            served = open_again(store, event, role, reply)
        found = _recalled(store, words, role, lost or role != conversation.role)
        served += _for_named_files(store, event, words, reply)
        served += _inject(host, found, served, reply)
    # With no message the ledger is busy, and waiting again would only hold up the prompt.
    if message:
        with store.ledger.transaction(durable=False):
            latest = conversations.get(host.name, event.conversation)
            conversations.put(
                latest._replace(served=served, role=role, history=event.history, quiet=quiet), store.now()
            )
            if host.ties_calls and event.turn:
                conversations.tie(event.turn, Call(event.turn, event.transcript), store.now())


def _captured(store: Store, event: HookEvent, words: str) -> Message | None:
    try:
        # memvet may be wired both for the user and for the project, and then hears each prompt twice.
        heard = store.ledger.messages.of_turn(event.turn) if event.turn else []
        if heard and heard[-1].text == words and heard[-1].scope == store.scope:
            return heard[-1]
        return observe(store, words, event.conversation or None, Turn(event.turn or None))
    except MemvetError as error:
        failures.log(store.home, event.host.name, error)
        return None


def _notes(store: Store, message: Message, hinted: bool) -> Iterator[str]:
    if message.id:
        yield tr(f"The owner's message has the id {message.id}.", f"所有者这条消息的 id 是 {message.id}。")
    if message.cue == "request":
        yield _request(store, message)
        return
    # A request is the slowest prompt to read, and needs no nudge.
    from memvet.features.people.nudge import nudge

    yield from nudge(store, message)
    if hinted:
        yield tr(
            "It may hold something that a later task needs; if so, memvet's propose tool can keep it.",
            "其中可能有以后的任务用得上的内容；如果有，可用 memvet 的 propose 提交。",
        )


def _request(store: Store, message: Message) -> str:
    from memvet.language.cues.requests import requests
    from memvet.language.personal import may_be_about_someone
    from memvet.language.privacy import privacy_flags

    asked = tr(
        "It holds a request to change memory. Nothing is saved until memvet's propose tool is called",
        "其中有修改记忆的请求。在调用 memvet 的 propose 工具之前，什么都不会保存",
    )
    if not message.id:
        return asked + tr(
            "; capture is off, so its source is relayed.", "；消息捕获已关闭，来源请用 relayed。"
        )
    if backend_for(store).team_url():
        return asked + tr(
            " with a quote of the message. This is a team's project, so what concerns it becomes a card for the team's "
            "reviewers: tell the owner so. Only the owner's profile, in their exact words, can be saved at once.",
            "；来源请引用这条消息。这是团队项目，与项目有关的内容会成为卡片，由团队的审阅者决定，请告知所有者。"
            "只有照原话提交的个人情况可以直接保存。",
        )
    clauses = [each.clause for each in requests(message.text) if each.clause and each.action != "retire"]
    clauses = [each for each in clauses if may_be_about_someone(each) is None and not privacy_flags(each)]
    listed = ", ".join(json.dumps(clause, ensure_ascii=False) for clause in dict.fromkeys(clauses))
    if store.config.writeback == "confirm" or not 0 < len(listed) <= _REPEATED:
        return asked + tr(" with a quote of the message.", "；来源请引用这条消息。")
    return asked + tr(
        f" with a quote of the message. If they make sense alone, the owner's exact words need no card: {listed}",
        f"；来源请引用这条消息。原话单独看意思完整的，照原话提交即可，无需审阅：{listed}",
    )


def _role(store: Store, words: str) -> str | None:
    """The role that the prompt names. "Code reviewer" also finds the records of code-reviewer."""
    if not (named := role_named(words)):
        return None
    with suppress(MemvetError):
        spellings = (named, *(named.replace(" ", mark) for mark in "-_"), named.replace("-", " "))
        return next((each for each in spellings if store.ledger.search.total([role_scope(each)])), None)
    return None


def _recalled(store: Store, words: str, role: str | None, newly: bool) -> Answer:
    view = View(store.visible(role), store.today())
    found: list[Record] = []
    if role and newly:
        found += store.ledger.records.newest([role_scope(role)], view.day, status="active", limit=_OF_A_ROLE)
    return backend_for(store).for_prompt(words, found, view, _MATCHES)


def _for_named_files(store: Store, event: HookEvent, words: str, reply: Reply) -> tuple[str, ...]:
    if not store.ledger.triggers.has_paths() or not (named := named_paths(words)[:_NAMED]):
        return ()
    from memvet.core.guard.scripts import Effects
    from memvet.handles.hooks.rules import apply_rules

    effects, starts = Effects(), {store.cwd, store.root or store.cwd}
    effects.reads = [str(start / path.removeprefix("@")) for path in named for start in starts]
    return tuple(apply_rules(store, event, effects, reply))


def _inject(host: Host, found: Answer, served: tuple[str, ...], reply: Reply) -> tuple[str, ...]:
    """Add what is new and fits under the host's cap, and return its ids."""
    if not (found.hits or found.notices):
        return ()
    from memvet.model.frame import framed, notice_line, record_line

    offered = [(hit.id, record_line(hit)) for hit in found.hits]
    offered += [(f"notice:{notice.id}", notice_line(notice)) for notice in found.notices]
    room = host.cap - host.size("\n".join(reply.context))
    lines: dict[str, str] = {}
    for id, line in offered:
        if id not in served and host.size(framed([*lines.values(), line])) < room:
            lines[id] = line
    if lines:
        reply.context.append(framed(lines.values()))
    return tuple(lines)
