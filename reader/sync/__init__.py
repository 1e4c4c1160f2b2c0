"""Keeping libraries in step through a folder that something else shares.

All that the computers know is a set of facts, and each library's rows follow from its set. So two
libraries with the same facts are alike, in whatever order the facts came, and however often.
"""

from reader.messages import Message


def arrival_label(computer: str) -> Message:
    return Message("Changes from {computer}", computer=computer)


def warnings_on_undoing(label: str) -> list[str]:
    if not (isinstance(label, Message) and label.template == arrival_label("").template):
        return []
    return [Message("The next sync does the same on your other computers.")]
