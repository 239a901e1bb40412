"""The examples for agent frameworks, each against a scripted model."""

import asyncio
import json
import os
import runpy
import sqlite3
from contextlib import closing
from importlib import import_module
from pathlib import Path

import pytest
from support import texts

EXAMPLES = Path(__file__).parents[1] / "examples/agents"
CLAUSE = "we deploy on Tuesdays"
ARGUMENTS = {"clause": CLAUSE, "keywords": ["release"]}


def needs(module):
    return import_module(module) if os.environ.get("CI") else pytest.importorskip(module)


def with_openai_agents(memory, words, seen):
    agents = needs("agents")
    from openai.types.responses import ResponseFunctionToolCall, ResponseOutputMessage, ResponseOutputText

    class Scripted(agents.Model):
        stream_response = None

        async def get_response(self, system_instructions, input, *arguments, **options):
            seen.append(system_instructions)
            output = ResponseFunctionToolCall(
                type="function_call", call_id="1", name="remember", arguments=json.dumps(ARGUMENTS)
            )
            if status := input[-1].get("output"):
                said = [ResponseOutputText(type="output_text", text=status, annotations=[])]
                output = ResponseOutputMessage(
                    id="2", type="message", role="assistant", status="completed", content=said
                )
            return agents.ModelResponse(output=[output], usage=agents.Usage(), response_id=None)

    agents.set_tracing_disabled(True)
    return runpy.run_path(EXAMPLES / "with_openai_agents.py")["chat"](memory, Scripted(), words)


def with_langgraph(memory, words, seen):
    needs("langgraph")
    from langchain_core.messages import AIMessage

    class Scripted:
        def bind_tools(self, tools):
            return self

        def invoke(self, messages):
            seen.append(messages[0].content)
            if messages[-1].type == "tool":
                return AIMessage(messages[-1].content)
            return AIMessage("", tool_calls=[{"id": "1", "name": "remember", "args": ARGUMENTS}])

    return runpy.run_path(EXAMPLES / "with_langgraph.py")["chat"](memory, Scripted(), words)


@pytest.mark.parametrize("chat", [with_openai_agents, with_langgraph])
def test_only_a_request_is_saved_in_one_step_and_the_next_turn_knows_it(memory, chat):
    seen = []
    assert asyncio.run(chat(memory, f"I wonder whether {CLAUSE}", seen)) == "pending"
    assert asyncio.run(chat(memory, f"Remember that {CLAUSE}", seen)) == "saved"
    assert texts(memory.recall("release")) == [CLAUSE] and CLAUSE not in seen[-1]
    asyncio.run(chat(memory, f"So {CLAUSE}?", seen))
    assert CLAUSE in seen[-1]
    assert len((EXAMPLES / f"{chat.__name__}.py").read_text().splitlines()) < 30


@pytest.mark.sqlite_alone
@pytest.mark.parametrize("chat", [with_openai_agents, with_langgraph])
def test_a_busy_ledger_does_not_hold_up_the_event_loop_and_a_refusal_says_why(memory, chat):
    memory.remember("Prices include tax")

    async def beside_another_writer():
        with closing(sqlite3.connect(memory.home / "ledger.db")) as other:
            other.execute("BEGIN IMMEDIATE")
            reply = asyncio.create_task(chat(memory, "Remember that we ship on Fridays", []))
            await asyncio.sleep(0)
            assert not reply.done()
        return await reply

    status, why = asyncio.run(beside_another_writer()).split(" ", 1)
    assert status == "refused" and "quote" in why


def test_a_named_turn_keeps_two_conversations_apart(memory):
    memory.observe(f"Remember that {CLAUSE}", turn="one")
    memory.observe("What time is it?", turn="two")
    source = [{"type": "message", "quote": CLAUSE}]
    statuses = [
        memory.agent("a", turn=turn).propose(CLAUSE, source=source, asked=True).status
        for turn in ("two", "one")
    ]
    assert statuses == ["pending", "saved"]
