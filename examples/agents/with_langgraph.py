"""A LangGraph agent with memvet. Call `chat` for each of the user's messages."""

from uuid import uuid4

from langgraph.graph import MessagesState, StateGraph
from langgraph.prebuilt import ToolNode, tools_condition

from memvet import Memory


def chat(memory: Memory, model, words: str) -> str:
    turn = uuid4().hex
    memory.observe(words, turn=turn)
    helper = memory.agent("assistant", turn=turn)

    def remember(clause: str, keywords: list[str]) -> str:
        """When the user asks you to remember something: their clause word for word, and other words for it."""
        source = [{"type": "message", "quote": clause}]
        return helper.propose(clause, source=source, keywords=keywords, asked=True).status

    graph, bound = StateGraph(MessagesState), model.bind_tools([remember])
    graph.add_node("model", lambda state: {"messages": [bound.invoke(state["messages"])]})
    graph.add_node("tools", ToolNode([remember])).add_edge("tools", "model")
    graph.set_entry_point("model").add_conditional_edges("model", tools_condition)
    opening = [("system", helper.context(task=words[:2000]).text), ("user", words)]
    return graph.compile().invoke({"messages": opening})["messages"][-1].content
