"""An agent of the OpenAI Agents SDK with memvet. Await `chat` for each of the user's messages."""

from asyncio import to_thread
from uuid import uuid4

from agents import Agent, Runner, function_tool

from memvet import Memory


async def chat(memory: Memory, model, words: str) -> str:
    turn = uuid4().hex
    await to_thread(memory.observe, words, turn=turn)
    helper = memory.agent("assistant", turn=turn)

    @function_tool  # the SDK runs it in a thread
    def remember(clause: str, keywords: list[str]) -> str:
        """When the user asks you to remember something: their clause word for word, and other words for it."""
        source = [{"type": "message", "quote": clause}]
        outcome = helper.propose(clause, source=source, keywords=keywords, asked=True)
        return " ".join([outcome.status, *(each.message for each in outcome.problems)])

    known = await to_thread(helper.context, task=words[:2000])
    agent = Agent(name="assistant", model=model, instructions=known.text, tools=[remember])
    return (await Runner.run(agent, words)).final_output
