"""What an agent's tool calls meet.

`scripts`, `programs` and `snippets` work out what a call would do. `offences` says whether it touches what is the
owner's alone, and `strikes` counts those that do. All but the last are loaded for every call, and import nothing slow.
"""
