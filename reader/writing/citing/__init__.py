"""Writing the .bib file of a document or a tag from the library, and keeping it current."""
