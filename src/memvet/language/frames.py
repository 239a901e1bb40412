"""Elements that programs put into a prompt, around words that the owner did not type."""

import re

from memvet.language.patterns import regex

_TAG = r"<(/?)([a-z][\w-]{0,40}+)(?=[\s/>]|\Z)[^<>]{0,500}+>?"
# Any closing tag, since a host wraps our frame in one of its own.
_BREAKING_OUT = r"(?i)[<＜﹤](?=[\s\u200b-\u200f\u2060\ufeff]{0,20}(?:[/／]|memvet))"


def defuse(text: str) -> str:
    """The text, unable to close the frame that it is put in."""
    return re.sub(_BREAKING_OUT, "&lt;", text) if any(mark in text for mark in "<＜﹤") else text


def owner_text(prompt: str, frames: str = "") -> str:
    """The prompt less memvet's own frames, what the owner marked `<private>`, and the host's `frames`.

    `frames` is a pattern for their names, and one that is left open runs to the end. An element of an unknown
    program shows by its form: it has a compound name, begins a line and is closed.
    """
    if "<" not in prompt:
        return prompt.strip()
    known = regex("|".join(filter(None, (r"memvet[\w-]*|private", frames))))
    tags = [tag for tag in regex(_TAG).finditer(prompt) if not _in_code(prompt, tag.start(), tag.end())]
    last_closed = {tag[2].lower(): tag.start() for tag in tags if tag[1]}
    kept: list[str] = []
    opened: dict[str, int] = {}
    inside, depth, position = "", 0, 0
    for tag in tags:
        name = tag[2].lower()
        if depth:
            depth += (-1 if tag[1] else 1) if name == inside else 0
        elif tag[1] and (name in opened or known.fullmatch(name)):
            # A second closing tag shows that the first was part of the framed text.
            del kept[opened.get(name, 0) :]
        elif known.fullmatch(name) or (
            not tag[1]
            and not name.isalnum()
            and last_closed.get(name, 0) > tag.start()
            and not prompt[max(position, tag.start() - 80) : tag.start()].rpartition("\n")[2].strip()
        ):
            kept.append(prompt[position : tag.start()])
            opened[name] = len(kept)
            inside, depth = name, 0 if tag[0].endswith("/>") else 1
        else:
            continue
        position = tag.end()
    if not depth:
        kept.append(prompt[position:])
    return "\n".join(piece.strip() for piece in kept if piece.strip())


def _in_code(text: str, start: int, end: int) -> bool:
    return text[start - 1 : start] == "`" == text[end : end + 1]
