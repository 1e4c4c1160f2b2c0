"""Topics and interests in the Chinese interface."""

from dataclasses import replace

import pytest

from reader import Library
from reader.discover import update_model
from reader.gui.core import Settings
from tests import samples
from tests.discover.shelves import CORAL, made_up, papers

pytestmark = pytest.mark.slow


def test_a_topic_is_shown_in_chinese_where_the_glossary_has_it(launch, store):
    federated = [made_up(CORAL, number) for number in range(100, 108)]
    for number, record in enumerate(federated):
        record.title, record.abstract = f"On Federated Learning, {number}", "We study clients."
    samples.add(store, *(replace(each, venue="") for each in papers(8) + federated))
    update_model(store.paths.folder)
    Settings().set(language="zh_CN")
    app = launch()
    app.wait(lambda: app.workspace.topics)
    app.show("主题")
    app.show("联邦学习")
    assert len(app.ids) == 8
    app.show(CORAL)
    with Library.open(store.paths.folder) as library:
        library.set_terms("coral reef = 珊瑚礁")
    app.wait(lambda: "珊瑚礁" in [entry.label for entry in app.sidebar.entries])
    app.wait(lambda: app.list_pane._name.text() == "珊瑚礁")
    app.quit()

    app = launch()
    app.wait(lambda: app.list_pane._name.text() == "珊瑚礁")
