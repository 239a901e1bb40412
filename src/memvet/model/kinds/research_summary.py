"""A research summary keeps links and short quotes, and no long copies."""

from itertools import groupby

from memvet.language.messages import tr
from memvet.language.patterns import regex
from memvet.model.errors import Problem
from memvet.model.kinds.kind import ProjectKind, Section
from memvet.model.record import Record

_LONGEST_QUOTE = 1_000
_LONGEST_SECTION = 12_000


class ResearchSummary(ProjectKind):
    name, chinese = "research_summary", "调研摘要"
    hint = ("the conclusion, in one sentence", "用一句话写出结论")
    sections = {
        "question": Section(
            ("Question", "问题"),
            ("the question, and what was out of scope", "要回答的问题，以及不在范围内的内容"),
        ),
        "sources": Section(
            ("Sources", "来源"),
            (
                "each link with its version, access date, what it supports and what it does not",
                "每个来源的链接、版本、访问日期，能支持什么、不能支持什么",
            ),
        ),
        "findings": Section(
            ("What the sources say", "来源所述"),
            ("what the sources say, in short quotes", "来源怎么说，只作简短引用"),
        ),
        "inference": Section(
            ("Our inference", "我们的推断"),
            ("what we conclude from them, or none", "我们据此得出的推断，没有则写“无”"),
        ),
        "unknown": Section(
            ("Still unknown", "尚不清楚"), ("what is still unknown, or none", "还有什么不清楚，没有则写“无”")
        ),
        "used_in": Section(
            ("Where it is used", "用于何处"),
            ("where it is used, and when to refresh it", "用在哪里，何时需要更新"),
        ),
    }

    def problems(self, draft: Record) -> list[Problem]:
        return super().problems(draft) + _long_copies(draft)


def _long_copies(draft: Record) -> list[Problem]:
    parts = {f"sections.{key}": content for key, content in draft.sections.items()} | {
        "body": draft.body or ""
    }
    return [
        Problem(
            "long_copy",
            tr(
                f"{name} holds a long copy. Keep the link and a short quote.",
                f"{name} 中有大段照抄的内容。请只保留链接和简短的引文。",
            ),
        )
        for name, content in parts.items()
        if len(content) > _LONGEST_SECTION or _longest_quote(content) > _LONGEST_QUOTE
    ]


def _longest_quote(content: str) -> int:
    runs = groupby(content.split("\n"), key=lambda line: line.lstrip().startswith(">"))
    blocks = [sum(map(len, lines)) for quoted, lines in runs if quoted]
    return max([*blocks, *map(len, regex('"[^"\n]*"|“[^“”]*”|「[^「」]*」').findall(content))], default=0)
