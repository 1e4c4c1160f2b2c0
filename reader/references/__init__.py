"""The figures and references of the library's PDFs, and who cites whom.

`cache.py` keeps what each file holds. Which paper an entry means is never kept, but looked up by
the entry's keys when it is asked for, so the answers follow the library as it changes.
"""
