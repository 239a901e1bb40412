"""Users' Markdown as HTML that runs and loads nothing."""

import re
from functools import cache

from markdown_it import MarkdownIt
from markdown_it.rules_inline import StateInline
from markupsafe import Markup

from memvet.language.fold import one_line, printable

# Stricter than CommonMark, which finds bold in `src/**/a/**/b`, and looser, since it finds none in **注意：**内容.
_BOLD = re.compile(r"(?<![A-Za-z0-9/*])\*\*(?![\s/*])(.+?)(?<![\s/*])\*\*(?![A-Za-z0-9*])")


def _bold(state: StateInline, silent: bool) -> bool:
    found = _BOLD.match(state.src, state.pos, state.posMax)
    if not found:
        return False
    if not silent:
        end, (state.pos, state.posMax) = state.posMax, found.span(1)
        state.push("strong_open", "strong", 1)
        state.md.inline.tokenize(state)
        state.push("strong_close", "strong", -1)
        state.posMax = end
    state.pos = found.end()
    return True


@cache
def _parser() -> MarkdownIt:
    parser = MarkdownIt("commonmark", {"html": False, "breaks": True}).enable("table")
    parser.inline.ruler.before("emphasis", "bold", _bold)
    # A link stays as it was written, so that its address is in plain sight and nothing can be loaded.
    # So do `__init__.py`, `*.py` and `C:\_work`: the reader must see what the agent will be given.
    return parser.disable(["link", "image", "autolink", "reference", "emphasis", "escape", "entity"])


def markdown(text: str) -> Markup:
    """As it was written, if rendering would drop words: a table's spare cells, or those after a code fence."""
    parser, text = _parser(), printable(text)
    tokens = parser.parse(text)
    for token in tokens:
        token.attrs.pop("style", None)
        if token.type.startswith("heading_"):
            token.tag = "h4"
    languages = (token.info for token in tokens if re.fullmatch("[a-z+#0-9]{1,12}", token.info))
    kept = "".join((*languages, *(token.content for token in tokens)))
    if sum(map(str.isalpha, kept)) < sum(map(str.isalpha, text)):
        return Markup("<pre>{}</pre>").format(text)
    return Markup(parser.renderer.render(tokens, parser.options, {}))


def inline(text: str) -> Markup:
    return Markup(_parser().renderInline(printable(text)))


def excerpt(text: str, most: int = 240) -> Markup:
    """Its start on one line, for a list."""
    if "\n" in text:
        text = " · ".join(
            filter(None, (token.content.strip() for token in _parser().parse(text[: 4 * most])))
        )
    return inline(one_line(text, most))
