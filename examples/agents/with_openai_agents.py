"""An agent of the OpenAI Agents SDK with memvet. Await `chat` for each of the user's messages."""

from uuid import uuid4

from agents import Agent, Runner, function_tool

from memvet import Memory


async def chat(memory: Memory, model, words: str) -> str:
    turn = uuid4().hex
    memory.observe(words, turn=turn)
    helper = memory.agent("assistant", turn=turn)

    @function_tool
    def remember(clause: str, keywords: list[str]) -> str:
        """When the user asks you to remember something: their clause word for word, and other words for it."""
        source = [{"type": "message", "quote": clause}]
        return helper.propose(clause, source=source, keywords=keywords, asked=True).status

    known = helper.context(task=words[:2000]).text
    agent = Agent(name="assistant", model=model, instructions=known, tools=[remember])
    return (await Runner.run(agent, words)).final_output
