"""Plain functions on strings, in English and Chinese, with no I/O. A rule here that is unsure says so.

- A prompt: which part was typed (`frames`, `prompts`), and what it asks for or hints at (`cues`).
- Two texts: `comparison`, `differences`, `spelling`, `quotes`, `highlights`.
- What a text holds: `dates`, `ends`, `numbers`, `negation`, `marks`, `paths`, `points`, `secrets`, `privacy`.
- People: `names`, `name_guesses`, `roles`, `hearsay`; `personal`, with `mentions` and `working_words`.
- Commands: `shell`, `powershell`.
- Search: `terms`, with `vocabulary`, `categories` and `chinese`.
- Shared by all: `fold`, `patterns`, and `messages`.
"""
