"""What the owner does with a whole project."""

from memvet.core.decide import inbox
from memvet.core.decide.write import Write, writing
from memvet.frozen import replace
from memvet.language.messages import tr
from memvet.model.errors import MemvetError, Problem, shown
from memvet.model.record import Record, new_id
from memvet.model.results import Receipt
from memvet.model.scope import Project, read_name
from memvet.storage.atomic import write_file
from memvet.storage.folder import outbox, project_file
from memvet.storage.folder.layout import INDEX, repository_of
from memvet.storage.identity import Place, is_too_wide, locate, marker_of
from memvet.storage.projects import known_at, project_at
from memvet.storage.store import Store

CLOSED = "project closed"


def _project(store: Store, name: str | None) -> Project:
    wanted = name or (store.project.name if store.project else None)
    project = store.ledger.projects.named(read_name(wanted)) if wanted else None
    if project is None:
        cause = tr(f"There is no project {shown(wanted)}.", f"没有名为 {shown(wanted)} 的项目。")
        outside = tr("This is not inside a project, so name one.", "当前不在任何项目中，请给出项目名称。")
        mend = tr(" `memvet project list` shows them.", "可用 `memvet project list` 查看。")
        raise MemvetError("unknown_project", (cause if wanted else outside) + mend)
    return project


def _here(store: Store) -> Place:
    place = locate(store.cwd)
    if place is None:
        message = tr(
            "This folder is no git repository and has no marker. Run `memvet init --project NAME` here.",
            "这个文件夹不是 git 仓库，也没有项目标记。请在这里运行 `memvet init --project 名称`。",
        )
        raise MemvetError("unknown_project", message)
    return place


def init(store: Store) -> Receipt:
    """Mark the folder as a project, and keep the project's records in it from now on."""
    place = locate(store.cwd)
    root = place.root if place else store.cwd
    if is_too_wide(root) or marker_of(root).parent == store.home:
        message = tr(
            f"{root} is too wide for a project. Run this in a project's folder.",
            f"{root} 范围太大，不能作为项目。请在项目文件夹中运行。",
        )
        raise MemvetError("bad_root", message)
    former = known_at(store.ledger, place) if place else None
    marker, fresh = marker_of(root), not marker_of(root).exists()
    if fresh:
        write_file(marker.with_name(".gitignore"), f"/{INDEX}\n.*.partial\n", private=False)
        name = store.project.name if store.project else root.name.replace('"', "")
        write_file(marker, project_file.render_marker(new_id(), name), private=False)
    place = _here(store)
    project = store.project if store.named and store.project else project_at(store.ledger, place)
    store = replace(store, project=project, root=root)
    with writing(store, "init") as write:
        # Its remote stays with the former project, where other clones may need it.
        own = [key for key in place.keys if not key.startswith("remote:")]
        _join(write, project, place._replace(keys=own), former)
        if fresh:
            write.touch_file(marker, None)
        repository = repository_of(store, project.scope)
        outbox.queue_index(store, project.scope, repository)
        for record in store.ledger.records.each([project.scope]):
            outbox.queue_record(store, record, record, repository)
    return write.receipt()


def link(store: Store, name: str) -> Receipt:
    """Make the working directory's repository part of the named project."""
    place = _here(store)
    with writing(store, "link") as write:
        _join(write, _project(store, name), place, known_at(store.ledger, place))
    return write.receipt()


def _join(write: Write, project: Project, place: Place, former: Project | None) -> None:
    if former and former.id != project.id:
        write.put_project(replace(former, keys=[key for key in former.keys if key not in place.keys]), former)
        if left := sum(write.ledger.records.counts(write.store.today(), [former.scope]).values()):
            message = tr(
                f"This folder's earlier records ({left}) stay in {former.name}. `--project {former.name}` reaches them.",
                f"这个文件夹原有的 {left} 条记录仍在 {former.name} 中，可用 `--project {former.name}` 访问。",
            )
            write.warnings.append(Problem("records_left", message))
    keys = list(dict.fromkeys(project.keys + place.keys))
    root = str(place.root) if project.keys != keys else project.root
    write.put_project(replace(project, keys=keys, root=root), project)


def trust(store: Store, name: str | None, trusted: bool = True) -> Receipt:
    with writing(store, "trust") as write:
        project = _project(store, name)
        write.put_project(replace(project, trusted=trusted), project)
    return write.receipt()


def switch(store: Store, name: str | None, on: bool) -> Receipt:
    with writing(store, "on" if on else "off") as write:
        project = _project(store, name)
        write.put_project(replace(project, off=not on), project)
    return write.receipt()


def rename(store: Store, new_name: str, name: str | None = None) -> Receipt:
    with writing(store, "rename") as write:
        project = _project(store, name)
        renamed = replace(project, name=read_name(new_name))
        move(write, project, renamed)
        for record in list(store.ledger.records.each([project.scope])):
            write.put(replace(record, scope=renamed.scope), record)
    return write.receipt()


def move(write: Write, project: Project, to: Project) -> None:
    """Store a project's new state. Cards and messages follow a new name."""
    ledger = write.ledger
    if (other := ledger.projects.named(to.name)) and other.id != project.id:
        message = tr(
            f"There is a project {other.name} already. Choose another name.",
            f"已有名为 {other.name} 的项目。请换一个名称。",
        )
        raise MemvetError("name_taken", message)
    write.put_project(to, project)
    if to.scope == project.scope:
        return
    ledger.projects.move_scope(project.scope, to.scope)
    ledger.people.move_scope(project.scope, to.scope)
    for card in ledger.cards.made_in(project.scope):
        ledger.cards.update(replace(card, scope=to.scope))
    for change in ledger.cards.in_scope(project.scope):
        ledger.cards.put_change(replace(change, draft=replace(change.draft, scope=to.scope)), change)
    for said in ledger.messages.since(project.scope):
        ledger.messages.put(replace(said, scope=to.scope))


def close(store: Store, name: str | None = None) -> Receipt:
    """Archive its records. They neither become global nor count as lifted elsewhere."""
    with writing(store, "close") as write:
        project, today = _project(store, name), store.today()
        write.put_project(replace(project, closed_at=project.closed_at or write.at), project)
        for record in list(store.ledger.records.each([project.scope])):
            if record.status_on(today) in ("active", "candidate"):
                ended_at = write.at if record.accepted_at else record.starts
                write.put(replace(record, status="archived", ended_at=ended_at, reason=CLOSED), record)
        for change in store.ledger.cards.in_scope(project.scope):
            if change.state == "pending":
                inbox.withdraw(write, change, CLOSED)
    return write.receipt()


def reopen(store: Store, name: str | None = None) -> Receipt:
    """Bring back what closing archived, and nothing that had ended before."""
    with writing(store, "reopen") as write:
        project = _project(store, name)
        write.put_project(replace(project, closed_at=None), project)
        for record in list(store.ledger.records.each([project.scope])):
            if record.status == "archived" and record.reason == CLOSED:
                write.put(_as_before_closing(store, record), record)
        for change in store.ledger.cards.in_scope(project.scope):
            if change.state == "withdrawn" and change.reason == CLOSED:
                write.put_change(replace(change, state="pending", reason=None), change)
    return write.receipt()


def _as_before_closing(store: Store, record: Record) -> Record:
    if successor := store.ledger.records.get(record.superseded_by or ""):
        return replace(record, status="superseded", ended_at=successor.starts, reason=successor.write_reason)
    return replace(record, status="active" if record.accepted_at else "candidate", ended_at=None, reason=None)
