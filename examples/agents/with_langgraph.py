"""A LangGraph agent with memvet. Await `chat` for each of the user's messages."""

from asyncio import to_thread
from uuid import uuid4

from langgraph.graph import MessagesState, StateGraph
from langgraph.prebuilt import ToolNode, tools_condition

from memvet import Memory


async def chat(memory: Memory, model, words: str) -> str:
    turn = uuid4().hex
    await to_thread(memory.observe, words, turn=turn)
    helper = memory.agent("assistant", turn=turn)

    def remember(clause: str, keywords: list[str]) -> str:
        """When the user asks you to remember something: their clause word for word, and other words for it."""
        source = [{"type": "message", "quote": clause}]
        outcome = helper.propose(clause, source=source, keywords=keywords, asked=True)
        return " ".join([outcome.status, *(each.message for each in outcome.problems)])

    graph, bound = StateGraph(MessagesState), model.bind_tools([remember])
    graph.add_node("model", lambda state: {"messages": [bound.invoke(state["messages"])]})
    graph.add_node("tools", ToolNode([remember])).add_edge("tools", "model")
    graph.set_entry_point("model").add_conditional_edges("model", tools_condition)
    opening = [("system", (await to_thread(helper.context, task=words[:2000])).text), ("user", words)]
    return (await graph.compile().ainvoke({"messages": opening}))["messages"][-1].content
