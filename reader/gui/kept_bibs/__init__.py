"""The .bib files that the window keeps current."""

SETTING = "kept_bibs"  # lists them, among the settings of one library
