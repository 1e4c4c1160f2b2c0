"""References in citation styles, for programs such as Word that read no .bib file."""
