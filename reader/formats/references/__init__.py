"""Plain text that names papers: pasted ids, links and titles, and lists of references.

`wrapping` joins a text's lines into entries, `pointers` finds their ids and links, and `reference`
reads an entry that is a citation. `formats/mentions.py` puts these together, and `entry`
reads one from a PDF's bibliography.
"""
