"""Keeping libraries in step through a folder that something else shares.

All that the computers know is a set of facts, and each library's rows follow from its set. So two
libraries with the same facts are alike, in whatever order the facts came, and however often.
"""
