"""Users' Markdown as HTML that runs and loads nothing."""

import re
from functools import cache

from markdown_it import MarkdownIt
from markupsafe import Markup

from memvet.language.fold import printable


@cache
def _parser() -> MarkdownIt:
    # A link stays as it was written, so that its address is in plain sight and nothing can be loaded.
    parser = MarkdownIt("commonmark", {"html": False, "breaks": True}).enable("table")
    return parser.disable(["link", "image", "autolink", "reference"])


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
