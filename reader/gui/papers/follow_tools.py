"""What the list's heading offers in New, and among an author's papers."""

from collections.abc import Callable

from reader.gui.actions import Act, Actions
from reader.gui.core import tr
from reader.gui.look import IconButton, Theme, as_tooltip, button, label
from reader.gui.papers.pane import ListPane
from reader.session import views
from reader.session.overview import Overview
from reader.session.views import View


class FollowTools:
    def __init__(
        self, theme: Theme, actions: Actions, pane: ListPane, toggle_author: Callable[[], object]
    ) -> None:
        self.clear = button(tr("Clear"), actions[Act.CLEAR_NEW].trigger, "link")
        hint = tr("Remove every new paper that you have not starred, tagged, noted or edited.")
        self.clear.setToolTip(as_tooltip(hint))
        self.follows = button(tr("Follows…"), actions[Act.FOLLOWS].trigger, "link")
        refresh = IconButton(theme, "refresh", actions[Act.REFRESH].text(), text=False)
        self.refresh = actions.attach(Act.REFRESH, refresh)
        self.author = button("", toggle_author, "link")
        for tool in (self.clear, self.follows, self.refresh, self.author):
            pane.follow_tools.addWidget(tool)
        self.trouble = label(role="muted", wrap=True)
        self.trouble.setObjectName("howRead")
        pane.add_remark(self.trouble)

    def show(self, view: View, overview: Overview, trouble: str) -> None:
        is_new, has_follows = view == views.NEW, bool(overview.follows)
        self.clear.setVisible(is_new and overview.has_new)
        self.follows.setVisible(is_new)
        self.refresh.setVisible(is_new and has_follows)
        self.author.setVisible(view.kind == "author")
        self.trouble.setText(trouble)
        self.trouble.setVisible(is_new and has_follows and bool(trouble))
