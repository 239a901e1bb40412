"""What a receipt must say about a new record: how far it reaches, and for how long."""

from collections.abc import Iterator
from datetime import date

from memvet.language.messages import tr
from memvet.model.errors import Problem
from memvet.model.kinds import PRIVATE
from memvet.model.record import Record
from memvet.model.scope import GLOBAL
from memvet.model.time import day_of
from memvet.model.triggers import in_words
from memvet.storage.projects import shared_with
from memvet.storage.store import Store


def cautions(store: Store, record: Record) -> Iterator[Problem]:
    from memvet.language.ends import end_of

    said = date.fromisoformat(day_of(record.observed_at or store.now()))
    if (
        record.valid_until
        and (end := end_of(record.text, said))
        and end.day.isoformat() == record.valid_until
    ):
        lift = f'`memvet remember TEXT --replaces {record.id} --until ""`'
        message = tr(
            f"It holds until {record.valid_until} ({end.words}). If it has no end: {lift}.",
            f"有效期至 {record.valid_until}（{end.words}）。若没有期限：{lift}。",
        )
        yield Problem("ends", message)
    if triggers := in_words(record):
        yield Problem("triggers", triggers)
    if record.scope == GLOBAL and record.kind not in PRIVATE and not store.project:
        message = tr(
            "This folder is in no project, so the record is global and served everywhere. "
            "`memvet init` makes a folder a project with its own memory.",
            "这个文件夹不属于任何项目，因此记录是全局的，在任何地方都会提供。`memvet init` 可让文件夹成为有独立记忆的项目。",
        )
        yield Problem("global", message)
    if record.scope == store.scope:
        yield from shared_memory(store)


def shared_memory(store: Store) -> Iterator[Problem]:
    """Clones of one template stay one project after each has been given a remote of its own."""
    if store.project and store.root and (others := shared_with(store.project, store.root)):
        names = ", ".join(others)
        message = tr(
            f"This repository shares its memory with {names}, since they once had one remote. "
            "To part them, run `memvet init --project NEW_NAME` here.",
            f"这个仓库与 {names} 曾使用同一个远程地址，因此共用记忆。"
            "如需分开，请在这里运行 `memvet init --project 新名称`。",
        )
        yield Problem("shared_project", message)
