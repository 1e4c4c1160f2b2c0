"""The commands that have a model translate a paper, or answer from it."""

from argparse import Namespace
from dataclasses import asdict
from typing import TYPE_CHECKING

from reader.assistant.languages import language_called
from reader.assistant.setup import Setup
from reader.cli.pdfs import with_password
from reader.cli.terminal import agrees, can_ask, print_json, say, tell
from reader.session import Session
from reader.system import ReaderError

if TYPE_CHECKING:
    from reader.assistant.client import Client


def _connect() -> "Client":
    from reader.assistant.client import Client

    client = Client.of(setup := Setup.load())
    if setup.must_tell_of(client.server):
        tell(client.server.disclosure)
        if not agrees("Go on?"):
            raise ReaderError("Nothing was sent.")
        if can_ask():  # or nobody may have read it
            setup.having_told_of(client.server).save()
    return client


def translate(session: Session, options: Namespace) -> int:
    language = language_called(Setup.load().language if options.to is None else options.to)
    models, failures = dict[str, None](), dict[str, list[str]]()
    for sentence, outcome in session.translate(options.id, language, _connect, afresh=options.redo):
        if isinstance(outcome, str):
            failures.setdefault(outcome, []).append(sentence.plain(sentence.text))
            continue
        models[outcome.model] = None
        if options.json:
            print_json(asdict(sentence.row(outcome)))
        else:
            texts = dict.fromkeys(map(sentence.plain, (sentence.text, outcome.text)))
            say("\n".join([*texts, ""]))
    if names := ", ".join(filter(None, models)):
        tell(f"Translated by the model {names}.")
    for cause, sentences in failures.items():
        tell("\n    ".join([f"reader: {cause} Not translated:", *sentences]))
    return int(bool(failures))


def ask(session: Session, options: Namespace) -> int:
    question = " ".join(options.question)
    reply = with_password(
        lambda it: session.ask(options.id, question, _connect, passwords=(it,)), options.password
    )
    answer = reply.public()
    if options.json:
        print_json(asdict(answer))
    else:
        found = [each.excerpt for each in reply.quotes if each.excerpt]
        lines = [
            f"{f'p. {it.page_label or it.page}' if it.page else 'abstract':>10}  “{it.text}”"
            for it in dict.fromkeys(found)
        ]
        lines += [f"{'not found':>10}  “{said}”" for said in answer.not_found]
        say("\n\n".join(filter(None, [answer.answer, "\n".join(lines)])))
        tell(f"Written by the model {answer.model}.")
    for notice in answer.notices:
        tell(notice)
    return int(reply.is_cut_off)
