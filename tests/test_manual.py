"""The manual's table of commands has every command and flag, and no others."""

import re
from argparse import ArgumentParser
from collections import defaultdict
from pathlib import Path

import pytest

from reader.cli.arguments import build_parser

MANUAL = (Path(__file__).parents[1] / "docs" / "commands.md").read_text("utf-8")


def in_the_manual(text):
    """Each command and "command --flag" in the table's first column. Prose does not count."""
    table = text.partition("| Command | Does |\n")[2].partition("\n\n")[0]
    flags = defaultdict(set)
    for row in table.splitlines():
        first_cell = re.split(r"(?<!\\)\|", row)[1]
        for usage in re.findall(r"`([^`]+)`", first_cell):
            flags[usage.split()[0]].update(re.findall(r"(?<![\w-])--?[a-z][\w-]*", usage))
    return {*flags, *(f"{command} {flag}" for command in flags for flag in flags[command])}


def in_the_parser(parser, name="reader"):
    found = {name}
    for action in parser._actions:
        if action.dest != "help":
            found.update(f"{name} {flag}" for flag in action.option_strings)
        if action.dest == "command":
            for command, its_parser in action.choices.items():
                found |= in_the_parser(its_parser, command)
    return found


def test_every_command_and_flag_is_in_the_manual():
    assert in_the_parser(build_parser()) - in_the_manual(MANUAL) == set()


def test_the_manual_has_no_command_or_flag_that_does_not_exist():
    assert in_the_manual(MANUAL) - in_the_parser(build_parser()) == set()


@pytest.mark.parametrize(
    ("rows", "missing"),
    [
        ("| `go [--fast\\|--no-fast]`, `stop` | |", set()),
        ("| `go --fast --no-fast` | Unlike `stop` |", {"stop"}),
        ("| `go --no-fast`, `stop --fast` | |", {"go --fast"}),
        ("| `go --no-fast`, `stop` | `go --fast` is faster |", {"go --fast"}),
        ("| `go --faster --no-fast`, `stop-all` | |", {"go --fast", "stop"}),
    ],
)
def test_a_flag_counts_only_in_the_usage_of_its_own_command(rows, missing):
    parser = ArgumentParser()
    commands = parser.add_subparsers(dest="command")
    commands.add_parser("go").add_argument("--fast", "--no-fast")
    commands.add_parser("stop")
    manual = f"| Command | Does |\n|---|---|\n| `reader` | |\n{rows}\n\n| `stop` | Elsewhere |"
    assert in_the_parser(parser) - in_the_manual(manual) == missing
