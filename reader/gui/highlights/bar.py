"""The bar that floats by a passage, with its colours, its comment and what can be done with it."""

from collections.abc import Callable
from functools import partial, reduce
from itertools import pairwise
from typing import TYPE_CHECKING

from PySide6.QtCore import QEvent, QObject, QPoint, QRect, QSize, Qt, Signal
from PySide6.QtGui import QMouseEvent, QTextCursor
from PySide6.QtWidgets import QApplication, QFrame, QPushButton, QScrollBar, QWidget

from reader.gui.actions import Act
from reader.gui.core import delayed, localised, tr
from reader.gui.highlights.anchor import Anchor
from reader.gui.highlights.comment_editor import CommentEditor
from reader.gui.host import Host
from reader.gui.look import STRETCH, IconButton, as_tooltip, button, column, icons, label, row
from reader.gui.look.palette import COLOUR_NAMES
from reader.gui.look.placement import beside, inside
from reader.records.paper import HIGHLIGHT_COLOURS
from reader.records.passage import Passage
from reader.records.wordings import with_paragraph
from reader.session.overview import News

if TYPE_CHECKING:
    from reader.gui.highlights.translation import PassageTranslation

_WIDTH_WITH_COMMENT = 420
_MARGIN = 4  # pixels from the edges
_SHIFTS = (QEvent.Type.Paint, QEvent.Type.Move, QEvent.Type.Resize, QEvent.Type.Hide)


class PassageBar(QFrame):
    """A child of the window, so that it finds room even by a selection that fills its pane.

    It takes the keys only for a comment. Then it stays until the user leaves it, whatever happens
    to the passage, or the next letters would act as commands.
    """

    colour_chosen = Signal(object, str)  # with the Passage, as the next four
    quote_requested = Signal(object)
    copy_requested = Signal(object)
    writing_begun = Signal(object)
    removal_requested = Signal(object)
    comment_saved = Signal()  # so the passage has its highlight
    closed = Signal(bool)  # whether a comment was being written

    def __init__(self, host: Host) -> None:
        super().__init__(host.window)
        self.setObjectName("passageBar")
        self.setAccessibleName(tr("Highlight"))
        self.setAttribute(Qt.WidgetAttribute.WA_NoMousePropagation)
        self._host = host
        self.passage: Passage | None = None
        self.is_writing = False
        self.translation: PassageTranslation | None = None  # built when it is first needed
        self._anchor: Anchor | None = None
        self._across: float | None = None  # where the pointer was, as a share of the area's width
        self._is_at_end = True  # the pointer was nearer the last line than the first
        self._had_keys: QWidget | None = None
        self._soon = delayed(self, self._place)
        self._lay_out()
        self.hide()
        self.editor.finished.connect(self.dismiss)
        self.editor.textChanged.connect(self._place_soon)
        host.workspace.changed.connect(self._follow_library)
        for changed in (host.autosave.changed, host.theme.changed):
            changed.connect(self._show_state)
        host.window.windowHandle().installEventFilter(self)
        application = QApplication.instance()
        assert isinstance(application, QApplication)
        application.focusChanged.connect(self._follow_focus)

    def _lay_out(self) -> None:
        theme, actions = self._host.theme, self._host.actions

        def tool(name: Act, icon: str, caption: str, act: Callable[[], object]) -> IconButton:
            made = IconButton(theme, icon, caption, text=name != Act.REMOVE_HIGHLIGHT)
            made.clicked.connect(lambda: act())
            return actions.describe(name, made)

        self.colours: dict[str, QPushButton] = {}
        for colour in HIGHLIGHT_COLOURS:
            self.colours[colour] = swatch = button("", partial(self._choose, colour), "quiet")
            name = tr("Highlight: {colour}", colour=localised(COLOUR_NAMES[colour]))
            swatch.setObjectName("swatch")
            swatch.setAccessibleName(name)
            swatch.setToolTip(as_tooltip(name))
            swatch.setIconSize(QSize(20, 20))
            swatch.setCheckable(True)
        self.comment = tool(Act.COMMENT, "review", tr("Comment"), self.write)
        self.quote = tool(Act.QUOTE, "quote", tr("Quote"), self._quote)
        self.translate_button = tool(Act.TRANSLATE, "translate", tr("Translate"), self.translate)
        self.ask = tool(Act.ASK, "spark", tr("Ask"), self._ask)
        self.copy = IconButton(theme, "copy", tr("Copy"))
        self.copy.clicked.connect(lambda: self.copy_requested.emit(self.passage))
        self.remove = tool(Act.REMOVE_HIGHLIGHT, "trash", tr("Remove the highlight"), self._remove)
        self.unsaved = label(tr("Not saved"), "danger")
        self.done = button(tr("Done"), self.dismiss, "link")
        self.done.setToolTip(as_tooltip(tr("Esc and Ctrl+Enter finish too")))
        self.editor = CommentEditor(self._host)
        tools = (self.comment, self.quote, self.translate_button, self.ask, self.copy, self.remove)
        top = row(*self.colours.values(), 4, *tools, STRETCH, self.unsaved, self.done, spacing=0)
        self._column = column(top, self.editor, spacing=3, margins=(4, 3))
        self.setLayout(self._column)
        for pair in pairwise((self.editor, *self.findChildren(QPushButton))):
            self.setTabOrder(*pair)

    # Coming and going

    def offer(self, passage: Passage, anchor: Anchor, pointer: QPoint | None = None) -> None:
        """Appear by a passage, near the pointer if its place on the screen is given."""
        self.dismiss()
        self.passage, self._anchor = passage, anchor
        self._had_keys = self.window().focusWidget()
        self._across, self._is_at_end = None, True
        if pointer is not None and (lines := anchor.visible_lines(passage.highlight)):
            at, view = self.window().mapFromGlobal(pointer), anchor.view()
            first, last = (abs(lines[end].center().y() - at.y()) for end in (0, -1))
            self._across, self._is_at_end = (at.x() - view.left()) / view.width(), last <= first
        anchor.text.installEventFilter(self)
        anchor.area.verticalScrollBar().valueChanged.connect(self._place_soon)
        self.move(anchor.view().center())  # for a passage that is not on show
        self.editor.begin(passage)
        self._show_state()
        self._place()

    def write(self) -> None:
        self._begin_writing()
        self.editor.moveCursor(QTextCursor.MoveOperation.End)
        self.editor.setFocus()

    def _begin_writing(self) -> None:
        if self.passage and not self.is_writing:
            self.writing_begun.emit(self.passage)
        self.is_writing = True
        self._show_state()
        self._place()

    def dismiss(self) -> None:
        """Go away. What was typed is saved."""
        if (anchor := self._anchor) is None:
            return
        was_writing = self.is_writing
        self.editor.end()
        self.passage, self._anchor, self.is_writing = None, None, False
        anchor.text.removeEventFilter(self)
        anchor.area.verticalScrollBar().valueChanged.disconnect(self._place_soon)
        if self.isAncestorOf(self.window().focusWidget() or self.window()):
            is_there = self._had_keys and self._had_keys.isVisible()
            (self._had_keys if self._had_keys and is_there else anchor.area).setFocus()
        self.hide()
        if self.translation:
            self.translation.end()
        self.closed.emit(was_writing)

    def _follow_focus(self, before: QWidget | None, now: QWidget | None) -> None:
        """A menu, a dialog or another program takes the focus only for a while."""
        if not (self._anchor and now and now.window() is self.window()):
            return
        if now is self.editor:
            self._begin_writing()
        elif not self.isAncestorOf(now) and (self.is_writing or now is not self._had_keys):
            self.dismiss()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if self._anchor is None:
            return False
        if event.type() in _SHIFTS:
            self._place_soon()
        elif event.type() == QEvent.Type.MouseButtonPress and isinstance(event, QMouseEvent):
            pressed = QApplication.widgetAt(event.globalPosition().toPoint())
            is_own = pressed is not None and self.isAncestorOf(pressed)
            if not (is_own or isinstance(pressed, QScrollBar) or QApplication.activePopupWidget()):
                self.dismiss()
        return False

    def _follow_library(self, news: News) -> None:
        if not ((old := self.passage) and (news.ids is None or old.paper.id in news.ids)):
            return
        paper = next(iter(self._host.workspace.papers([old.paper.id])), None)
        new = old.as_in(paper) if paper and paper.uid == old.paper.uid else None
        if not self.is_writing and (new is None or (old.is_stored and not new.is_stored)):
            self.dismiss()
        elif new:
            self.passage = new
            self.editor.follow(new)
            self._show_state()
            if self.is_writing and new.is_stored and not old.is_stored:
                self.comment_saved.emit()

    # Its buttons

    def _choose(self, colour: str) -> None:
        if passage := self.passage:
            if not self.is_writing:
                self.dismiss()
            self.colour_chosen.emit(passage, colour)
            self._show_state()  # only the library's answer checks a colour

    def _quote(self) -> None:
        self.quote_requested.emit(self.take())

    @property
    def is_translating(self) -> bool:
        return bool(self.translation and not self.translation.isHidden())

    def translate(self) -> None:
        """Show the passage's translation, or hide it again."""
        if self.translation is None:
            from reader.gui.highlights.translation import PassageTranslation

            self.translation = PassageTranslation(self._host)
            self.translation.hide()
            self.translation.changed.connect(self._place_soon)
            self.translation.kept.connect(self._add_to_comment)
            self._column.insertWidget(1, self.translation)
        if self.is_translating:
            self.translation.end()
            self._place_soon()
        else:
            self._host.model.once_agreed(self._begin_translating)

    def _begin_translating(self) -> None:
        if self.translation and self.passage:
            self.translation.translate(self.passage)

    def _add_to_comment(self, text: str) -> None:
        self.write()
        if text not in (before := self.editor.text()):
            self.editor.insertPlainText(with_paragraph(before, text)[len(before) :])
        self.dismiss()

    def _ask(self) -> None:
        self._host.actions[Act.ASK].trigger()

    def _remove(self) -> None:
        self.removal_requested.emit(self.take())

    def take(self) -> Passage | None:
        """Go away, and return the passage with its comment as it was typed."""
        self.editor.finish_composing()
        passage = self.passage and self.passage.changed(comment=self.editor.text().strip())
        self.dismiss()
        return passage

    # Its look and place

    def _show_state(self) -> None:
        if (passage := self.passage) is None:
            return
        autosave, is_stored = self._host.autosave, passage.is_stored
        for colour, swatch in self.colours.items():
            swatch.setIcon(icons.swatch(self._host.theme.palette.tint(colour)))
            swatch.setChecked(is_stored and colour == passage.highlight.colour)
        self.editor.setVisible(self.is_writing or bool(self.editor.text()))
        self.done.setVisible(self.is_writing)
        self.remove.setVisible(is_stored)
        self.copy.setVisible(passage.highlight.is_area)
        for tool, name in ((self.translate_button, Act.TRANSLATE), (self.ask, Act.ASK)):
            tool.setVisible(self._host.actions[name].isEnabled() and bool(passage.highlight.quote))
        self.unsaved.setVisible(bool(autosave.failure) and passage.id in autosave.unsaved)
        self._place_soon()

    def _place_soon(self) -> None:
        self._soon.start()

    @property
    def _has_text(self) -> bool:
        return self.is_translating or not self.editor.isHidden()

    def _fit(self) -> None:
        self._column.invalidate()
        width = self.minimumSizeHint().width()
        if self._has_text:
            width = max(width, _WIDTH_WITH_COMMENT)
            self.resize(width, self.height())
            self._column.activate()  # as the text's height depends on its width
            self.editor.fit(is_writing=self.is_writing)
            if self.translation:
                self.translation.fit()
        height = self.heightForWidth(width) if self.is_translating else -1  # for a wrapped message
        self.resize(width, height if height > 0 else self.sizeHint().height())

    def _place(self) -> None:
        if not (self.passage and (anchor := self._anchor)):
            return
        lines = anchor.visible_lines(self.passage.highlight)
        if not (self.is_writing or anchor.text.isVisible()):
            self.dismiss()
            return
        self.setVisible(self.is_writing or bool(lines))
        self.raise_()
        self._fit()
        view, room = anchor.view(), self.window().rect()
        if view.width() >= self.width() + 2 * _MARGIN:
            room &= QRect(view.left(), room.top(), view.width(), room.height())
        room.adjust(_MARGIN, 0, -_MARGIN, 0)
        if not lines:
            self.move(inside(inside(self.geometry(), view), room).topLeft())
            return
        near = reduce(QRect.united, lines).center()
        near.setY(lines[-1 if self._is_at_end else 0].center().y())
        if self._across is not None:
            near.setX(view.left() + round(self._across * view.width()))
        below = self._has_text  # so that it grows away from its passage
        in_sight = [*lines, *anchor.visible_translations(self.passage.highlight)]
        level = QRect(room.left(), view.top(), room.width(), view.height())
        for bounds in (level, room):  # the tools and menus are covered only if need be
            place = beside(in_sight, self.size(), near, bounds, below=below)
            if level.contains(place) and not any(map(place.intersects, in_sight)):
                break
        self.move(place.topLeft())
