"""The .bib files that the window keeps current."""
