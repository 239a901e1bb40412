"""Plain functions on strings, in English and Chinese, with no I/O.

- What a prompt asks for or hints at: `cues`.
- How two texts compare: `conflicts`, `differences`, `quotes`, `marking`.
- What a text holds: `dates`, `numbers`, `marks`, `paths`, `points`, `names`, `secrets`, `privacy`, `shell`.
- Search: `tokens`, with the word lists in `vocabulary`.
- Shared by all: `fold`, `patterns`, and `language` for messages.
"""
