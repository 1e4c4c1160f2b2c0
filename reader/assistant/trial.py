"""What the set-up does with the server that is typed into it: list, test and save."""

from collections.abc import Callable
from dataclasses import dataclass, field, replace

from reader.assistant import keys
from reader.assistant.client import Client
from reader.assistant.languages import language_called
from reader.assistant.sentences import sentences_of
from reader.assistant.setup import Server, Setup, address_in_environment
from reader.assistant.translator import Translator, names_by_sentence
from reader.markup import parse_blocks
from reader.search.glossary import Glossary
from reader.system import Message, ModelError

_SAMPLE = r"We show that TideNet needs only $O(\log n)$ steps to sort slow gradients."
_SAMPLE_FOR_ENGLISH = r"我们证明，TideNet 只需 $O(\log n)$ 步就能完成排序。"


@dataclass
class Trial:
    server: Server
    key: str = field(repr=False)  # "" for the one that was given before, if any
    language: str
    is_stopped: Callable[[], bool]

    def _client(self) -> Client:
        key = self.key or keys.key_for(self.server, Setup.load())
        return Client(self.server, key, self.is_stopped)

    def models(self) -> dict[str, int]:
        return self._client().models()

    def test(self) -> str:
        """A sentence of our own, translated and checked as any other would be."""
        language, glossary = language_called(self.language), Glossary(())
        sample = _SAMPLE_FOR_ENGLISH if "English" in language else _SAMPLE
        (sentence,) = sentences_of(parse_blocks(sample))
        names = names_by_sentence([sentence.text], language, glossary)
        *_, last = Translator(self._client(), language, glossary, names).translate([sentence.text])
        if isinstance(outcome := last[sentence.text], str):
            raise ModelError(
                "The server answers, but this model may be too weak to translate. {cause}",
                cause=outcome,
            )
        return sentence.plain(outcome.text)

    def save(self) -> str:
        """Returns a notice, if the key could not be kept."""
        server, notice = self.server, ""
        Client(server, self.key)  # refuses an address or a key that could not be used
        setup = replace(
            Setup.load().having_told_of(server), language=language_called(self.language)
        )
        if not address_in_environment():
            setup = replace(setup, **server._asdict())
        if self.key and keys.keep(server, self.key):
            setup = replace(setup, keyed=tuple(dict.fromkeys([*setup.keyed, server.origin])))
        elif self.key:
            notice = Message("No keyring would take the key, so it is kept only until you quit.")
        setup.save()
        return notice

    def turn_off(self) -> str:
        """Forget the server, and every key that was given."""
        setup = Setup.load()
        Setup(language=setup.language, keyed=setup.keyed).save()  # even if the keyring stays shut
        keys.forget_all(setup)
        Setup(language=setup.language).save()
        return ""
