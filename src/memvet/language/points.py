"""A section of Markdown as its points."""

from memvet.language.patterns import regex

_LIST_ITEM = r" ?(?:[-*+•] |\d{1,2}[.)] |\d{1,2}[、）]|[(（]\d{1,2}[)）])"


def is_list_item(line: str) -> bool:
    return bool(regex(_LIST_ITEM).match(line))


def points(content: str) -> list[str]:
    """List items with what is indented under them, table rows and paragraphs; a heading takes all below it."""
    found: list[list[str]] = []
    after_blank = True
    for line in content.split("\n"):
        starts = is_list_item(line) or line.startswith("|") or (after_blank and not line[:1].isspace())
        under_heading = bool(found) and found[-1][0].startswith("#")
        if line.strip() and (not found or line.startswith("#") or (starts and not under_heading)):
            found.append([line])
        elif found:
            found[-1].append(line)
        after_blank = not line.strip()
    return ["\n".join(lines).rstrip() for lines in found]
