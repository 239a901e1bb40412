"""The tools for records: recall, context, explain and propose."""

import json
from typing import Any

from mcp.types import CallToolResult

from memvet.frozen import replace
from memvet.mcp.base import Ctx, Server, outcome_result, result
from memvet.mcp.door import Door
from memvet.mcp.schemas import EVIDENCE, array, choice, text
from memvet.model import values
from memvet.model.drafts import SCORE_WEIGHTS
from memvet.model.frame import answer_text, framed, nothing_found, preface
from memvet.model.kinds import KINDS, SECTIONS
from memvet.model.serial import compact, to_json

_SECTIONS = "; ".join(f"{kind}: {', '.join(keys)}" for kind, keys in SECTIONS.items())

_RECALL = {
    "query": text("A question or keywords"),
    "also": array(text(), "The same in other words: synonyms, the category, the other language"),
    "limit": {"type": "integer"},
    "as_of": text("YYYY-MM-DD: what was true on that day"),
    "history": {"type": "boolean", "description": "Also what no longer holds"},
    "role": text(),
}

_PROPOSE = {
    "text": text("One self-contained statement"),
    "asked": {
        "type": "boolean",
        "description": "The owner asked for this, in whatever words. Then give no score",
    },
    "kind": choice(kind for kind in KINDS if kind != "person"),
    "source": array(EVIDENCE, "message: quote the owner's words. file: path and quote"),
    "score": {
        "anyOf": [{"type": "number"}, {"type": "object"}],
        "description": f"Worth, 0-10; under 7 is refused. Or one each for {', '.join(SCORE_WEIGHTS)}",
    },
    "write_reason": text("Which later task needs it"),
    "action": choice(("add", "replace", "retire", "open_topic")),
    "target": text("Id of the record to replace or retire"),
    "scope": text("global, project or role:NAME"),
    "subject": text(),
    "key": text("The slot it fills, such as 'quote validity'"),
    "tags": array(text()),
    "keywords": array(
        text(),
        "Always give 12 other words the owner would type when it matters: task, symptom, instance, synonym",
    ),
    "paths": array(text(), "Globs: it is given when such a file is read or edited"),
    "commands": array(
        text(), "Shell commands that would break the rule: program and words, as 'git push --force'"
    ),
    "enforce": choice(("remind", "block")),
    "task": text(),
    "body": text(),
    "sections": {"type": "object", "description": f"Markdown by key. {_SECTIONS}"},
    **{name: text("YYYY-MM-DD") for name in ("valid_from", "valid_until", "review_by", "observed_at")},
    "owner": text("Who answers for it"),
    "read_trigger": array(text(), "When to read it"),
    "validity": array(text(), "What would end it"),
    "revision_or_revocation": array(text(), "What to do then"),
    "thread": text(),
    "request_id": text("Makes a retry safe"),
}


def register(server: Server, door: Door) -> None:
    @server.offer(
        "recall",
        "Search the owner's long-term memory, in English or Chinese. Returns only what holds now in this project, "
        "with id and source. Ids in weak share only one word with the query.",
        _RECALL,
        required=["query"],
        read_only=True,
        always_load=True,
    )
    def recall(ctx: Ctx, arguments: dict[str, Any]) -> CallToolResult:
        wordings = [arguments.pop("query"), *values.labels("also", arguments.pop("also", []))]
        answer = door.agent(ctx).recall(wordings, **arguments)
        # Keywords find a record, and are no part of what it says.
        answer = replace(answer, hits=[replace(hit, keywords=[]) for hit in answer.hits])
        message = preface() if answer.hits else nothing_found(answer)
        return result(answer_text(answer), {"message": message, **to_json(answer)})

    @server.offer(
        "context",
        "What to know at the start of work: the owner's profile, the rules, the open handoff, and records for the task.",
        {"role": text(), "task": text("What you are about to do, with any file paths")},
        read_only=True,
    )
    def context(ctx: Ctx, arguments: dict[str, Any]) -> CallToolResult:
        served = door.agent(ctx).context(**arguments).text
        return result(served, {"text": served})

    @server.offer(
        "explain",
        "A record's evidence, acceptance and history, or what became of a suggestion. Only status active holds.",
        {"id": text()},
        required=["id"],
        read_only=True,
    )
    def explain(ctx: Ctx, arguments: dict[str, Any]) -> CallToolResult:
        explained = door.agent(ctx).explain(arguments["id"])
        return result(framed([json.dumps(compact(explained), ensure_ascii=False)]), explained)

    @server.offer(
        "propose",
        "Propose something for long-term memory, with the quote that backs it. The owner decides. If they asked for "
        "it, give asked: true and their whole clause word for word as text and quote. Otherwise give score "
        "and write_reason. Only status saved means saved. Not for guesses, passing remarks or secrets.",
        _PROPOSE,
        always_load=True,
    )
    def propose(ctx: Ctx, arguments: dict[str, Any]) -> CallToolResult:
        return outcome_result(door.agent(ctx, in_turn=True).propose(**arguments))
