"""The rules, in plain Python: facts come out, and never a sentence.

The engine has no board of its own, and no web framework, store, clock or global random.
"""
