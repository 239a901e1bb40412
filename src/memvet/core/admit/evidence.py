"""memvet finds each quote itself, and labels what it cannot check."""

import os
from collections.abc import Callable, Sequence
from contextlib import suppress
from pathlib import Path

from memvet.core.serve.freshness import Freshness
from memvet.core.serve.lookup import find_record
from memvet.frozen import replace
from memvet.language.fold import one_line, squeeze
from memvet.language.messages import tr
from memvet.language.quotes import find_quote, means_something
from memvet.language.secrets import mask
from memvet.model.errors import MemvetError, Problem, shown
from memvet.model.record import Evidence, Record
from memvet.sources.reader import SourceFile
from memvet.storage.identity import REPO_FOLDER
from memvet.storage.store import Store

OWNER = Evidence("owner", verified=True)

# Takes a piece of evidence, the draft's scope and whether the owner gave it. Returns it pinned, or raises.
Checker = Callable[[Store, Evidence, str, bool], Evidence]


def checked(
    store: Store, draft: Record, *, by_owner: bool = False, checker: Checker | None = None
) -> tuple[Record, list[Problem]]:
    """The draft with its evidence pinned, and what is wrong with that evidence."""
    source, problems, pin = [], [], checker or check
    for evidence in draft.source:
        try:
            quoting = _quoting_text(store, evidence, draft, pin) if by_owner else None
            source.append(quoting or pin(store, evidence, draft.scope, by_owner))
        except MemvetError as error:
            problems += error.problems
    if all(each.basis == "agent_inference" for each in draft.source):
        problems.append(_inference_only() if draft.source else _missing())
    verified = any(each.verified for each in source)
    return replace(draft, source=source, verified_at=store.now() if verified else None), problems


def _quoting_text(store: Store, evidence: Evidence, draft: Record, pin: Checker) -> Evidence | None:
    """The owner need not type twice a text that is in the file word for word."""
    if evidence.type == "file" and not evidence.quote:
        with suppress(MemvetError):
            return pin(store, replace(evidence, quote=draft.text), draft.scope, True)
    return None


def labelled(store: Store, draft: Record) -> Record:
    """For what comes from a file of records: nothing is refused, and only what memvet found is verified."""
    source = []
    for evidence in draft.source:
        try:
            if store.witness.keeps_label(evidence):
                source.append(evidence)
                continue
            claims_a_check = evidence.quote or evidence.type in ("message", "record")
            source.append(
                check(store, evidence, draft.scope)
                if claims_a_check
                else _unquoted(store, evidence, draft.scope)
            )
        except MemvetError:
            source.append(replace(evidence, verified=False))
    return draft if source == draft.source else replace(draft, source=source)


def _unquoted(store: Store, evidence: Evidence, scope: str) -> Evidence:
    """A file named without a quote says where a record was read, and must at least be there."""
    starts = (store.root_of(scope), store.cwd) if evidence.type == "file" and evidence.path else ()
    there = any(start and os.path.isfile(os.path.join(start, evidence.path or "")) for start in starts)  # noqa: PTH113, PTH118
    return evidence if there or evidence.type == "owner" else replace(evidence, verified=False)


def check(store: Store, evidence: Evidence, scope: str, by_owner: bool = False) -> Evidence:
    if reported := store.witness.account_of(evidence):
        return reported
    # What the proposer says about checking counts for nothing.
    evidence = replace(evidence, verified=False, digest=None, checked_by=None, erased=False)
    if evidence.type == "message":
        return _message(store, evidence)
    if evidence.type == "file":
        return _file(store, evidence, scope, by_owner)
    if evidence.type == "record":
        return _record(store, evidence, by_owner)
    if evidence.type == "owner":
        if by_owner:
            return replace(evidence, verified=True)
        raise MemvetError(
            "bad_evidence",
            tr(
                "Only the owner can be a source of type owner. Quote their message, or use relayed.",
                "只有所有者本人才能作为 owner 类型的来源。请引用其消息，或使用 relayed。",
            ),
        )
    if not (evidence.quote or evidence.url or evidence.command or evidence.path):
        raise _needs(evidence, "quote")
    return evidence


def recheck(store: Store, draft: Record, root: Path | None) -> list[Problem]:
    """What was verified when it was proposed must still be there when it is accepted."""
    problems, freshness = [], Freshness(store)
    for each in draft.source:
        if not each.verified or each.checked_by:
            continue
        gone = (
            (each.type == "file" and each.quote and not freshness.holds(each, root))
            or (each.type == "message" and not store.ledger.messages.get(each.message_id or ""))
            or (each.type == "record" and not store.ledger.records.get(each.record_id or ""))
        )
        if gone:
            where = each.path or each.message_id or each.record_id
            message = tr(
                f"The evidence in {where} is no longer there. Reject the card, or save the text with `memvet remember`.",
                f"{where} 中的依据已不存在。请拒绝这张卡片，或用 `memvet remember` 自行保存。",
            )
            problems.append(Problem("quote_not_found", message))
    return problems


def _quote(evidence: Evidence) -> str:
    if not evidence.quote:
        raise _needs(evidence, "quote")
    if not means_something(evidence.quote):
        raise MemvetError(
            "quote_too_short",
            tr(
                "The quote is too short to mean something. Quote the whole clause.",
                "引文太短，说明不了什么。请引用完整的一句话。",
            ),
        )
    return evidence.quote


def _message(store: Store, evidence: Evidence) -> Evidence:
    quote = _quote(evidence)
    for message in store.ledger.messages.holding(quote, store.visible()):
        if evidence.message_id in (None, message.id) and find_quote(quote, squeeze(message.text)) is not None:
            return replace(evidence, message_id=message.id, verified=True, path=None, line=None)
    raise MemvetError(
        "quote_not_found",
        tr(
            "The quote is in none of the owner's captured messages. Copy their words exactly; "
            "where no hook captures messages, use the type relayed.",
            "在已捕获的所有者消息中找不到这段引文。请逐字引用原话；若没有钩子捕获消息，请使用 relayed 类型。",
        ),
    )


def readable_path(store: Store, given: str | Path, *, by_owner: bool = False) -> Path:
    """The real path of a file that may be cited. Naming a file is how the owner allows it."""
    starts = [store.cwd, store.root] if by_owner else [store.root, store.cwd]
    try:
        choices = [(start / Path(given).expanduser()).resolve() for start in starts if start]
        path = next((choice for choice in choices if choice.exists()), choices[0])
    except (OSError, RuntimeError, ValueError):
        raise _not_allowed(given) from None
    allowed: Sequence[Path | None] = [store.root, *map(Path, store.config.allowed)]
    # Memory that cites memory's own files would let an edit vouch for itself.
    own = path.is_relative_to(store.home) or (store.root and path.is_relative_to(store.root / REPO_FOLDER))
    if not by_owner and (own or not any(folder and path.is_relative_to(folder) for folder in allowed)):
        raise _not_allowed(given, None if own else _to_allow(store, given))
    return path


def stored_path(store: Store, path: Path, scope: str) -> str:
    """Relative to the project's root where it can be, so that it survives a move."""
    root = store.root_of(scope)
    return path.relative_to(root).as_posix() if root and path.is_relative_to(root) else str(path)


def _file(store: Store, evidence: Evidence, scope: str, by_owner: bool) -> Evidence:
    if not evidence.path:
        raise _needs(evidence, "path")
    path = readable_path(store, evidence.path, by_owner=by_owner)
    file = SourceFile(path)
    pinned = replace(evidence, path=stored_path(store, path, scope), digest=file.digest)
    if by_owner and not evidence.quote:
        return pinned
    found = file.find(_quote(evidence))
    if found is None:
        raise MemvetError(
            "quote_not_found",
            tr(
                f"The quote is not in {shown(evidence.path)}. Copy the file's words exactly.",
                f"{shown(evidence.path)} 中没有这段引文。请逐字引用文件原文。",
            ),
        )
    return replace(pinned, line=found.line, place=found.place, verified=True)


def _record(store: Store, evidence: Evidence, by_owner: bool) -> Evidence:
    if not evidence.record_id:
        raise _needs(evidence, "record_id")
    cited = find_record(store, evidence.record_id, as_agent=not by_owner)
    if cited.status == "revoked":
        message = tr(
            f"Record {cited.id} was revoked as wrong. Cite another source.",
            f"记录 {cited.id} 已因有误而被撤销。请引用其他来源。",
        )
        raise MemvetError("bad_evidence", message)
    content = squeeze("\n".join((cited.text, cited.body or "", *cited.sections.values())))
    if evidence.quote and find_quote(evidence.quote, content) is None:
        raise MemvetError(
            "quote_not_found",
            tr(
                f"The quote is not in record {cited.id}. Copy it exactly.",
                f"记录 {cited.id} 中没有这段引文。请逐字引用。",
            ),
        )
    return replace(evidence, record_id=cited.id, verified=True)


def _needs(evidence: Evidence, field: str) -> MemvetError:
    return MemvetError(
        "bad_evidence",
        tr(f"Evidence of type {evidence.type} needs a {field}.", f"{evidence.type} 类型的依据需要 {field}。"),
    )


def _to_allow(store: Store, given: str | Path) -> Path:
    """For notes under the working folder, the folder that holds them, so that the owner is asked only once."""
    path = Path(os.path.abspath(store.cwd / Path(given).expanduser()))  # noqa: PTH100 (a link's target stays unsaid)
    inside = path.relative_to(store.cwd).parts if path.is_relative_to(store.cwd) else ()
    return store.cwd / inside[0] if inside and not store.root else path


def _not_allowed(given: object, mend: Path | None = None) -> MemvetError:
    message = tr(f"{shown(given)} is not among this project's files.", f"{shown(given)} 不属于本项目的文件。")
    if mend:
        import shlex

        command = f"`memvet allow {mask(one_line(shlex.quote(str(mend)), 500))}`"
        message += tr(
            f" Ask the owner to run {command}. That is needed only once.",
            f"请让所有者运行 {command}，只需一次。",
        )
    return MemvetError("path_not_allowed", message)


def _missing() -> Problem:
    example = '[{"type": "message", "quote": "…"}]'
    message = tr(
        f"Say where this came from, in a source such as {example}.",
        f"请在 source 中写明出处，例如 {example}。",
    )
    return Problem("missing_evidence", message)


def _inference_only() -> Problem:
    message = tr(
        "Inference alone supports no record. Quote the owner or a file, or ask the owner.",
        "仅凭推断不能成为记录。请引用所有者的话或文件，或直接询问所有者。",
    )
    return Problem("inference_only", message)
