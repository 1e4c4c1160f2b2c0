"""Lists of papers in Markdown: "awesome" lists, pages of accepted papers and daily digests.

`lines` renders the page as lines, `line_reader` finds each line's `facts`, `entries` groups the
lines, `papers` decides which entries are papers, and `records` makes their records.
"""
