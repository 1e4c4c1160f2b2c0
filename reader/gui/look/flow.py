"""A layout that wraps its widgets like words."""

from PySide6.QtCore import QRect, QSize, Qt
from PySide6.QtWidgets import QLayout, QLayoutItem, QWidget


class FlowLayout(QLayout):
    def __init__(self, spacing: int) -> None:
        super().__init__()
        self._items: list[QLayoutItem] = []
        self._hints: list[QSize] | None = None
        self._placed: dict[int, list[tuple[QLayoutItem, QRect]]] = {}  # by width
        self.setSpacing(spacing)
        self.setContentsMargins(0, 0, 0, 0)

    def addItem(self, item: QLayoutItem) -> None:
        self._items.append(item)
        self.invalidate()

    def insert(self, index: int, widget: QWidget) -> None:
        self.addWidget(widget)
        self._items.insert(index, self._items.pop())
        self.invalidate()

    def invalidate(self) -> None:
        self._hints = None
        self._placed.clear()
        super().invalidate()

    def _sizes(self) -> list[QSize]:
        """The items' sizes, empty for hidden ones. Cached, as Qt asks many times in one pass."""
        if self._hints is None:
            self._hints = [item.sizeHint() for item in self._items]
        return self._hints

    def count(self) -> int:
        return len(self._items)

    def itemAt(self, index: int) -> QLayoutItem | None:
        return self._items[index] if 0 <= index < len(self._items) else None

    def takeAt(self, index: int) -> QLayoutItem | None:
        self.invalidate()
        return self._items.pop(index) if 0 <= index < len(self._items) else None

    def expandingDirections(self) -> Qt.Orientation:
        return Qt.Orientation(0)

    def hasHeightForWidth(self) -> bool:
        return True

    def heightForWidth(self, width: int) -> int:
        return max((place.bottom() + 1 for _, place in self._places(width)), default=0)

    def sizeHint(self) -> QSize:
        return QSize(0, max((size.height() for size in self._sizes()), default=0))

    def setGeometry(self, area: QRect) -> None:
        super().setGeometry(area)
        for item, place in self._places(area.width()):
            item.setGeometry(place.translated(area.topLeft()))

    def _places(self, width: int) -> list[tuple[QLayoutItem, QRect]]:
        if width not in self._placed:
            self._placed = {width: self._wrap(width)}
        return self._placed[width]

    def _wrap(self, width: int) -> list[tuple[QLayoutItem, QRect]]:
        places = []
        height, gap = self.sizeHint().height(), self.spacing()
        left = top = 0
        for item, size in zip(self._items, self._sizes(), strict=True):
            if size.width():
                wanted = min(size.width(), width)
                if left and left + wanted > width:
                    left, top = 0, top + height + gap
                places.append((item, QRect(left, top, wanted, height)))
                left += wanted + gap
        return places
