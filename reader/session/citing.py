"""Writing the bibliography of a document, and keeping it current."""

from reader.session.exports import Exports


class Citing(Exports):
    pass
