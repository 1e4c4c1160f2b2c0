"""How actions are declared."""

import pytest
from PySide6.QtGui import QKeySequence

from reader.gui.actions import Act
from reader.gui.core.settings import Settings


def test_an_action_cannot_be_declared_twice(app):
    with pytest.raises(AssertionError, match="star is declared twice"):
        app.actions.add(app.actions.declared[Act.STAR], print)


def test_keys_are_saved_under_the_names_that_earlier_releases_used(launch):
    Settings().set(keys={"stage_to-read": ["F7"], "language_zh_CN": ["F8"], "import": []})
    actions = launch().actions
    own = [actions.first_key(name) for name in (Act.STAGE_TO_READ, Act.LANGUAGE_ZH_CN, Act.IMPORT)]
    assert own == ["F7", "F8", ""]
    actions.set_key(Act.PIN_1, QKeySequence("F7"))
    saved = Settings().get("keys", {})
    assert (saved["pin_1"], saved["stage_to-read"]) == (["F7"], [])
