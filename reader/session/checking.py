"""Checking a bibliography against the library, without importing it."""

from reader.session.exports import Exports


class Checking(Exports):
    pass
