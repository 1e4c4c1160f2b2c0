"""Having a model translate a paper's words, or answer from them. No mark is ever sent.

Each method loads its own code, so that a user without a model server pays nothing.
"""

import logging
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cached_property
from typing import TYPE_CHECKING

from reader.markup import plain_text
from reader.records.paper import Paper
from reader.records.replies import CheckedReply, Excerpt, Proposal
from reader.search.glossary import Glossary, glossary_with
from reader.session.pdf_files import PdfFiles
from reader.store import pdfs, terms
from reader.system import Message, ReaderError, StorageError, limits

if TYPE_CHECKING:
    from reader.assistant.client import Client, Watch
    from reader.assistant.kept import KeptTranslations
    from reader.assistant.paper_text import PaperText
    from reader.assistant.sentences import Sentence, Translated
    from reader.assistant.translator import Outcome
    from reader.pdf.facts import Source

Connect = Callable[[], "Client"]  # called only once something has to be sent


class Assistance(PdfFiles):
    @cached_property
    def _translations(self) -> "KeptTranslations":
        from reader.assistant.kept import KeptTranslations

        return KeptTranslations(self.paths, is_read_only=self.is_read_only)

    def _glossary(self) -> Glossary:
        return glossary_with(tuple(terms.listed(self.store)))

    # Translating

    def kept_translations(self, texts: Iterable[str], language: str) -> dict[str, "Translated"]:
        return self._translations.of(texts, language)

    def translating(
        self,
        texts: Sequence[str],
        language: str,
        connect: Connect,
        *,
        afresh: bool = False,
        pdf: str = "",
        keeps: bool = True,
    ) -> Iterator[dict[str, "Outcome"]]:
        """Every sentence's translation, or why it has none: the kept ones, and then as they come.

        `afresh` asks again, and a kept one stays unless the new one is sound.
        """
        from reader.assistant import flaws, translator
        from reader.assistant.sentences import Translated

        if sum(map(len, texts)) > limits.TRANSLATED_CHARACTERS:
            raise ReaderError(
                "Up to {limit:,} characters are translated at a time. Select a part.",
                limit=limits.TRANSLATED_CHARACTERS,
            )
        glossary = self._glossary()
        names = translator.names_by_sentence(texts, language, glossary)
        known: dict[str, Outcome] = {
            text: Translated(text, "")
            for text in texts
            if not flaws.needs_translating(text, names[text], language)
        }
        known |= {} if afresh else self.kept_translations(texts, language)
        yield known
        if missing := [text for text in names if text not in known]:
            for outcomes in translator.Translator(connect(), language, glossary, names).translate(
                missing
            ):
                made = {text: it for text, it in outcomes.items() if isinstance(it, Translated)}
                try:
                    if made and keeps:
                        self._translations.keep(made, language, pdf)
                except StorageError as error:  # a full disk must not keep the user from reading
                    logging.getLogger(__name__).warning("A translation was not kept. %s", error)
                yield outcomes

    def translate(
        self, paper_id: int, language: str, connect: Connect, *, afresh: bool = False
    ) -> Iterator[tuple["Sentence", "Outcome"]]:
        """The title's and the abstract's sentences in order, each as soon as it is settled."""
        from reader.assistant.sentences import sentences_of_paper

        listed = sentences_of_paper(self.paper(paper_id))
        known: dict[str, Outcome] = {}
        for outcomes in self.translating(
            [it.text for it in listed], language, connect, afresh=afresh
        ):
            known |= outcomes
            while listed and listed[0].text in known:
                yield listed[0], known[listed.pop(0).text]

    def purge_pdfs(self) -> int:
        """The translations of their sentences go with them."""
        self._translations.forget_all_pdfs_but({it for _, it in self.store.read(pdfs.holders)})
        return super().purge_pdfs()

    # Asking

    def ask(
        self,
        paper_id: int,
        question: str,
        connect: Connect,
        *,
        selection: str = "",
        pdf: str = "",
        passwords: tuple[str, ...] = (),
        watch: "Watch | None" = None,
    ) -> CheckedReply:
        """`pdf` is the file to read, of several."""
        from reader.assistant import questions
        from reader.store.checks import storable

        if not 0 < len(question := storable(question).strip()) <= limits.QUESTION_CHARACTERS:
            raise ReaderError(
                "Ask a question of up to {limit:,} characters.", limit=limits.QUESTION_CHARACTERS
            )
        paper = self.paper(paper_id)
        text, source = self._text_of(paper, pdf, passwords)
        reply = questions.answer(connect(), text, question, selection, self._glossary(), watch)
        placed = self._placed({it.excerpt for it in reply.quotes if it.excerpt}, source)
        quotes = [it._replace(excerpt=it.excerpt and placed[it.excerpt]) for it in reply.quotes]
        return reply._replace(quotes=quotes, basis=_basis(paper, text, source))

    def propose(
        self, paper_id: int, column: str, client: "Client", passwords: tuple[str, ...] = ()
    ) -> Proposal | None:
        from reader.assistant import questions

        text, source = self._text_of(paper := self.paper(paper_id), "", passwords)
        if not text.pages and _is_summary(paper):  # whose words would bear nothing out
            raise ReaderError("It has only a model-written summary. Download its PDF first.")
        if (found := questions.proposal(client, text, column, self._glossary())) is None:
            return None
        value, excerpt = found
        return Proposal(value, self._placed({excerpt}, source)[excerpt], client.model)

    def _text_of(
        self, paper: Paper, pdf: str, passwords: tuple[str, ...]
    ) -> tuple["PaperText", "Source | None"]:
        from reader.assistant.paper_text import PaperText

        source = self._source_of(paper, passwords, pdf) if self.pdfs_on_disk(paper) else None
        pages = self._pages_of(source) if source else []
        pages = pages if any(map(str.strip, pages)) else []
        # A model-written summary is not the paper's words, so it serves only if there are none.
        abstract = "" if paper.provisional_abstract and pages else plain_text(paper.abstract)
        if not (pages or abstract.strip()):
            raise ReaderError(
                "This paper has no abstract, and no PDF with text. Download or attach one first."
            )
        return PaperText(plain_text(paper.title), abstract, pages), source

    def _placed(self, excerpts: set[Excerpt], source: "Source | None") -> dict[Excerpt, Excerpt]:
        """Each with the reader's offsets, or at the top of its page if that is read otherwise."""
        from reader.pdf import typography, work

        placed = {each: each for each in excerpts}
        if source and (in_pdf := [(each, each.page) for each in excerpts if each.page]):
            labels = self._pdf_process.call(work.shapes_and_labels, source)[1]
            for each, page in in_pdf:
                text = self._pdf_process.call(work.contents, source, page).text.text
                span = typography.place_of(each.text, text) or (0, 0)
                placed[each] = Excerpt(each.text, page, *span, source.sha256, labels.get(page, ""))
        return placed


def _is_summary(paper: Paper) -> bool:
    return paper.provisional_abstract and not paper.has_guessed_abstract


def _basis(paper: Paper, text: "PaperText", source: "Source | None") -> str:
    if text.pages:
        return ""
    if _is_summary(paper):
        return Message("Only a model-written summary was read, and not the authors’ words.")
    if source:
        return Message("Only the abstract was read, as the PDF has no text.")
    return Message("Only the abstract was read, as the PDF is not stored.")
