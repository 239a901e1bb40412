"""A host's settings files, and memvet's entries in them."""

import json
import re
from collections import defaultdict
from collections.abc import Callable, Iterator
from contextlib import suppress
from pathlib import Path
from typing import Any

from memvet.frozen import field, frozen
from memvet.hosts import jsonc
from memvet.hosts.jsonc import Keys
from memvet.language.messages import tr
from memvet.model.errors import MemvetError

# Every file that is wholly ours says so.
MARK = "Written by `memvet setup`"


@frozen
class Entry:
    """A value at `keys`, or if `listed` an item of the list there."""

    keys: tuple[str, ...]
    value: Any
    listed: bool = False
    # Recognises the entry as any earlier set-up wrote it; by default, equality.
    recognise: Callable[[Any], bool] | None = None
    optional: bool = False  # memory works without it

    def is_ours(self, value: Any) -> bool:
        return self.recognise(value) if self.recognise else bool(value == self.value)

    def places(self, data: Any) -> Iterator[Keys]:
        """Where the entry stands now. A hook that shares its group with others is singled out."""
        found = lookup(data, self.keys)
        if not self.listed:
            if found is not None and self.is_ours(found):
                yield self.keys
            return
        for at, item in enumerate(found if isinstance(found, list) else []):
            group = lookup(item, ["hooks"])
            group = group if isinstance(group, list) else []
            ours = [inner for inner, hook in enumerate(group) if self.is_ours(hook)]
            if self.is_ours(item) or 0 < len(ours) == len(group):
                yield (*self.keys, at)
            else:
                for inner in ours:
                    yield [*self.keys, at, "hooks", inner]


def lookup(data: Any, keys: Keys) -> Any:
    for key in keys:
        if isinstance(data, list) and isinstance(key, int):
            data = data[key]
        else:
            data = data.get(key) if isinstance(data, dict) else None
    return data


@frozen
class OwnFile:
    path: Path
    holds: str
    text: str

    def installed(self, text: str) -> str:
        return self.text if MARK in text or not text else text

    def removed(self, text: str, kept: list[Any]) -> str:
        return "" if MARK in text else text

    def found(self, text: str) -> list[Any]:
        return []

    def has_ours(self, text: str) -> bool:
        return MARK in text

    def summary(self, text: str) -> list[str]:
        """The skill is too long to show."""
        return [] if self.path.suffix == ".md" else text.splitlines()


@frozen
class JsonFile:
    path: Path
    holds: str
    entries: list[Entry]
    header: dict[str, Any] = field(default_factory=dict)  # what the host requires of any such file

    def load(self, text: str) -> Any:
        return jsonc.load(text) if text.strip() else {}

    def _insert(self, text: str, keys: Keys, key: str | None, value: Any) -> str:
        return jsonc.insert(text if text.strip() else "{}\n", keys, key, value)

    def _delete(self, text: str, keys: Keys) -> str:
        return jsonc.delete(text, keys)

    def has_ours(self, text: str) -> bool:
        data = self.load(text)
        return any(any(entry.places(data)) for entry in self.entries if entry.recognise)

    def summary(self, text: str) -> list[str]:
        """Our entries as they stand in the file, one line for each setting."""
        data, values = self.load(text), defaultdict(list)
        for entry in self.entries:
            for place in entry.places(data):
                values[entry.keys].append(json.dumps(lookup(data, place), ensure_ascii=False, default=str))
        return [f"{'.'.join(keys)}: {', '.join(each)}" for keys, each in values.items()]

    def found(self, text: str) -> list[Any]:
        """What is there before set-up and would later look like ours: containers, and equal items."""
        data = self.load(text)
        kept: list[Any] = [[]] if text.strip() else []
        for entry in self.entries:
            prefixes = [list(entry.keys[:end]) for end in range(1, len(entry.keys) + 1)]
            kept += [keys for keys in prefixes if keys not in kept and lookup(data, keys) is not None]
            if not entry.recognise and any(entry.places(data)):
                kept.append([*entry.keys, entry.value])
        return kept

    def installed(self, text: str) -> str:
        for key, value in self.header.items():
            if lookup(self.load(text), [key]) is None:
                text = self._put(text, (key,), value, listed=False)
        for entry in self.entries:
            text = self._with(text, entry)
        return text

    def _with(self, text: str, entry: Entry) -> str:
        data = self.load(text)
        places, value = list(entry.places(data)), entry.value
        if places and not entry.listed:
            value = _merged(lookup(data, entry.keys), value)
        if [lookup(data, place) for place in places] == [value]:
            return text
        for place in reversed(places):
            text = self._delete(text, place)
        return self._put(text, entry.keys, value, entry.listed)

    def _put(self, text: str, keys: tuple[str, ...], value: Any, listed: bool) -> str:
        data = self.load(text)
        for depth, key in enumerate(keys):
            if not isinstance(data, dict):
                raise _in_the_way(keys[:depth])
            if key not in data:
                value = [value] if listed else value
                for inner in reversed(keys[depth + 1 :]):
                    value = {inner: value}
                return self._insert(text, keys[:depth], key, value)
            data = data[key]
        if not listed or not isinstance(data, list):
            raise _in_the_way(keys)
        return self._insert(text, keys, None, value)

    def removed(self, text: str, kept: list[Any]) -> str:
        """Without our entries, and without the containers that set-up made for them."""
        if not self.has_ours(text):
            return text
        for entry in self.entries:
            places = [] if [*entry.keys, entry.value] in kept else list(entry.places(self.load(text)))
            for place in reversed(places):
                text = self._delete(text, place)
            for end in range(len(entry.keys) if places else 0, 0, -1):
                keys = list(entry.keys[:end])
                if keys not in kept and lookup(self.load(text), keys) in ([], {}):
                    text = self._delete(text, keys)
        bare = self.load(text) in ({}, self.header) and not {"/", "#"} & set(re.sub('"[^"]*"', "", text))
        return "" if bare and [] not in kept else text


class TomlFile(JsonFile):
    def load(self, text: str) -> Any:
        import tomllib

        try:
            return tomllib.loads(text)
        except tomllib.TOMLDecodeError as error:
            message = tr(f"This is not valid TOML: {error}.", f"这不是有效的 TOML：{error}。")
            raise MemvetError("bad_toml", message) from None

    def _insert(self, text: str, keys: Keys, key: str | None, value: Any) -> str:
        import tomlkit

        document, table = tomlkit.parse(text), {key: value}
        lookup(document, keys)[key] = value
        for outer in reversed(keys):
            table = {str(outer): table}
        gap = "\n" if text else ""
        return self._plainer(text + gap + tomlkit.dumps(table), tomlkit.dumps(document))  # type: ignore[arg-type]

    def _delete(self, text: str, keys: Keys) -> str:
        import tomlkit

        document = tomlkit.parse(text)
        del lookup(document, keys[:-1])[keys[-1]]
        header = re.escape(".".join(map(str, keys)))
        tables = rf"(?m)(?:(?<=\n)\n)?^\[{header}(?:\.\w+)?\].*\n?(?:\n*+[^\[#\n].*\n?)*"
        return self._plainer(re.sub(tables, "", text), tomlkit.dumps(document))

    def _plainer(self, by_lines: str, by_tomlkit: str) -> str:
        """tomlkit moves a comment above the next table along with this one, so whole lines are preferred."""
        with suppress(MemvetError):
            if self.load(by_lines) == self.load(by_tomlkit):
                return by_lines
        return by_tomlkit


File = OwnFile | JsonFile


def _merged(present: Any, wanted: Any) -> Any:
    """Our value, with whatever the owner added to it."""
    if not isinstance(present, dict) or not isinstance(wanted, dict):
        return wanted
    return present | {key: _merged(present.get(key), value) for key, value in wanted.items()}


def _in_the_way(keys: Keys) -> MemvetError:
    place = ".".join(map(str, keys)) or tr("The top level", "顶层")
    message = tr(
        f"{place} holds something that memvet did not write and cannot add to.",
        f"{place} 的内容不是 memvet 写入的，也无法在其中追加。",
    )
    return MemvetError("bad_settings", message)
