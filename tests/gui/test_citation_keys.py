"""A paper's citation keys under Edit details."""

import pytest

from reader.records.paper import Record
from reader.session import Session
from tests import samples


@pytest.mark.slow
def test_other_keys_are_edited_and_a_reserved_one_needs_a_yes(launch, store):
    samples.add(store, Record(title="Maps", citation_key="maps", other_keys=["a;b", "atlas"]))
    samples.add(store, Record(title="Gone <b>", citation_key="gone"), label="Import")
    Session(store).undo()
    app = launch()
    app.do("edit")
    dialog = app.dialog()
    assert dialog.fields["other_keys"].text() == "a;b; atlas"
    dialog.fields["other_keys"].setText("a;b, chart")
    assert dialog.confirm.isEnabled() and not dialog.insists.isVisible()
    dialog.fields["citation_key"].setText("gone")
    assert "Gone <b>" in dialog.problem.text() and not dialog.confirm.isEnabled()
    dialog.insists.click()
    app.confirm()
    paper = app.stored(1)
    assert (paper.citation_key, paper.other_keys) == ("gone", ["a;b", "chart", "maps"])
