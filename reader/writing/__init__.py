"""What a user writes with the library: the citations of a document, and checking a bibliography."""
