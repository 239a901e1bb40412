"""The same few acts through each door. Answers are in their JSON form."""

import json
from contextlib import contextmanager

from support import command_json, mcp_session

from memvet import Memory
from memvet.model.serial import to_json


class Library:
    def __init__(self, project):
        self.memory = Memory(project=project)

    def remember(self, text, since=None, **fields):
        return to_json(self.memory.remember(text, valid_from=since, **fields))

    def accept(self, id):
        return to_json(self.memory.accept(id))

    def reject(self, id):
        return to_json(self.memory.reject(id))

    def close_project(self):
        return to_json(self.memory.close_project())

    def propose(self, **arguments):
        return to_json(self.memory.agent("drafter").propose(**arguments))

    def recall(self, query, **options):
        return to_json(self.memory.recall(query, **options))

    def explain(self, id):
        return to_json(self.memory.show(id))


class CommandLine:
    def __init__(self, project):
        self.project = project

    def run(self, *arguments, input=None, **options):
        for name, value in options.items():
            flag = "--" + name.replace("_", "-")
            arguments += () if value is None else (flag,) if value is True else (flag, value)
        return command_json(*arguments, "--project", self.project, input=input)

    def remember(self, text, since=None, **fields):
        return self.run("remember", text, **{"from": since}, **fields)

    def accept(self, id):
        return self.run("accept", id)

    def reject(self, id):
        return self.run("reject", id)

    def close_project(self):
        return self.run("project", "close", self.project)

    def propose(self, **arguments):
        return self.run("propose", input=json.dumps(arguments))

    def recall(self, query, **options):
        return self.run("recall", query, **options)

    def explain(self, id):
        return self.run("show", id)


class Mcp(Library):
    """The agent's acts go through MCP. The owner's cannot, so they use the library."""

    session = None

    def propose(self, **arguments):
        return self.session.call("propose", **arguments).structured_content

    def recall(self, query, **options):
        return self.session.call("recall", query=query, **options).structured_content

    def explain(self, id):
        return self.session.call("explain", id=id).structured_content


DOORS = {"library": Library, "cli": CommandLine, "mcp": Mcp}


@contextmanager
def opened(name, project):
    door = DOORS[name](project)
    if name == "cli":
        yield door
    elif name == "library":
        with door.memory:
            yield door
    else:
        with door.memory, mcp_session("--project", project) as door.session:
            yield door
