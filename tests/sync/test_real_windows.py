"""Two whole apps, each on a screen of its own, with Syncthing between them."""

import subprocess

from reader.store import Store
from tests import samples
from tests.desktop import eventually, virtual_desktop
from tests.sync.syncthing import shared_folders


def test_two_windows_stay_in_step_through_syncthing(desktop, tmp_path, monkeypatch):
    with (
        shared_folders(tmp_path) as shared,
        virtual_desktop() as other_desktop,
        Store.open(tmp_path / "laptop") as ours,
        Store.open(tmp_path / "office") as theirs,
    ):
        windows = []
        for screen, store, folder in zip(
            (desktop, other_desktop), (ours, theirs), shared, strict=True
        ):
            monkeypatch.setenv("READER_COMPUTER", store.paths.folder.name)
            samples.add(store, *samples.records(30))
            samples.run(store.paths.folder, "sync", folder, "--join", check=True)
            # The second would start a group of its own if it joined before the first had arrived.
            eventually(lambda: any(shared[1].rglob("*.batch")), 120)
            windows.append(screen.open_library(store.paths.folder, stderr=subprocess.PIPE))

        def notes():
            return {store.papers([1])[0].note for store in (ours, theirs)}

        desktop.press("s", "n")
        desktop.type("first")
        desktop.press("Return")
        desktop.type("second")
        desktop.press("Escape")
        eventually(lambda: notes() == {"first\nsecond"} and theirs.papers([1])[0].starred, 120)

        desktop.press("n", "ctrl+Home")
        other_desktop.press("n")
        desktop.type("the ")
        other_desktop.type(" line")
        eventually(lambda: len(notes()) == 1 and {"the", "line"} < set(min(notes()).split()), 120)
        assert "the first\nsecond" in min(notes())

        other_desktop.press("Escape", "s", "ctrl+q")
        assert (windows[1].communicate(timeout=60)[1], windows[1].returncode) == (b"", 0)
        eventually(lambda: not ours.papers([1])[0].starred, 120)
        assert [store.db.table("papers").count for store in (ours, theirs)] == [30, 30]
