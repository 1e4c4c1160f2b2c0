"""The command line: arguments in, library calls, text out."""

from reader.cli.entry import main
