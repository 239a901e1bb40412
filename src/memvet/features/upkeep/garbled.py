"""Records whose UTF-8 file was once read in another encoding, so that `€` became `â‚¬`."""

import re
import shlex
from collections.abc import Iterator
from contextlib import suppress

from memvet.core.serve.freshness import source_path
from memvet.language.messages import tr
from memvet.model.errors import MemvetError
from memvet.model.record import Record
from memvet.model.reports import Finding
from memvet.sources.text import read_text
from memvet.storage.store import Store

_FOREIGN = re.compile(r"[^\x00-\x7f]+")
# Chinese read as GB18030 comes out with characters that ordinary Chinese, GB2312, does not have.
_ORDINARY = "gb2312"


def findings(store: Store) -> Iterator[Finding]:
    today = store.today()
    for record in store.ledger.records.each(store.narrowed):
        is_from_a_file = any(each.type == "file" for each in record.source)
        if not is_from_a_file or record.status_on(today) not in ("active", "candidate"):
            continue
        if (meant := _as_meant(store, record)) != record.text:
            message = tr(
                f"Its file was read in the wrong encoding. It should say: {meant}",
                f"它的文件曾以错误的编码读取。原文应为：{meant}",
            )
            mend = f"memvet remember --replaces {record.id} -- {shlex.quote(meant)}"
            yield Finding("garbled", message, mend, record.id, warning=True)


def _as_meant(store: Store, record: Record) -> str:
    text = record.text
    if text.isascii():
        return text
    if (western := _reread(text, "cp1252")) != text:
        return western
    chinese = _reread(text, "gb18030")
    # Short Chinese can be valid UTF-8 by chance, so it takes a second sign.
    is_odd = chinese != text and "?" in "".join(_FOREIGN.findall(text)).encode(_ORDINARY, "replace").decode(
        _ORDINARY
    )
    is_chinese = is_odd and not re.search(r"[\x80-\u1fff]", chinese)
    return chinese if chinese != text and (is_chinese or _is_in_its_file(store, record, chinese)) else text


def _reread(text: str, encoding: str) -> str:
    """The text as UTF-8, if all of it can be. Import itself put the marks after headings."""
    pieces = re.split("( › |：)", text)
    with suppress(UnicodeError):
        pieces[::2] = [each.encode(encoding).decode() for each in pieces[::2]]
    return "".join(pieces)


def _is_in_its_file(store: Store, record: Record, meant: str) -> bool:
    for path in filter(None, (source_path(each, store.root_of(record.scope)) for each in record.source)):
        with suppress(MemvetError):
            content = read_text(path)
            if all(run in content for run in _FOREIGN.findall(re.sub("[›：]", " ", meant))):
                return True
    return False
