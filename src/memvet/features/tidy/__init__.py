"""Reviewing an index such as a MEMORY.md against its sources. `run` takes the steps in this order:

read/   the index as entries, and the sources as statements that know who accepted them
sort/   what kind of thing an entry is, and the parts of one that mixes two kinds
check/  one finding for each entry, which decides its action
card/   the findings as the rows of one card in the inbox
apply/  once rows are accepted: the rewritten index, the trace checks and the review table
"""
