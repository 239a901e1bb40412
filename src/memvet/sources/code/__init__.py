"""What a text names in the code, and what git shows to have become of it. `check.Code` is the way in.

mentions   the paths, targets, symbols and versions in a text
paths, manifests, symbols   one question each: is it there, was it there, and what is it called now
changes    whether an old answer may still be trusted
"""
