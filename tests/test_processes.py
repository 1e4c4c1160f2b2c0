import pytest

from reader import ReaderError
from reader.session import Session, perform
from reader.system.errors import FormatError
from reader.system.messages import translated
from reader.system.processes import Child
from tests.samples import records, write_jsonl


@pytest.mark.slow
def test_a_child_reports_progress_and_its_result(store, tmp_path):
    reports = []
    child = Child(
        perform,
        store.paths.folder,
        Session.import_file,
        write_jsonl(tmp_path / "a.jsonl", records(3)),
    )
    assert child.result(lambda *report: reports.append(report)).report.added == 3
    assert reports == [(0, 3)]


@pytest.mark.slow
def test_a_failure_arrives_still_translatable(store, tmp_path):
    with pytest.raises(FormatError, match="absent") as failure:
        Child(perform, store.paths.folder, Session.import_file, tmp_path / "absent").result()
    assert translated(failure.value.message, lambda template: f"<{template}").startswith("<")


@pytest.mark.slow
def test_a_bug_arrives_with_its_traceback():
    with pytest.raises(RuntimeError, match="TypeError"):
        Child(perform).result()


def test_a_stopped_child_is_a_failure(store, tmp_path):
    child = Child(perform, store.paths.folder, Session.check)
    child.stop()
    with pytest.raises(ReaderError, match="ended before it finished"):
        child.result()
