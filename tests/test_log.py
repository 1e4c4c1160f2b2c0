import logging

from reader.system import log


def test_nothing_is_created_until_there_is_something_to_log(tmp_path, monkeypatch):
    monkeypatch.setenv("READER_HOME", str(tmp_path / "new"))
    # Kept from pytest's own log, which cannot send half a surrogate pair between its processes.
    monkeypatch.setattr(logging.getLogger("reader"), "propagate", False)
    log.start()
    assert not (tmp_path / "new").exists()
    assert str(tmp_path / "new" / "reader.log") in log.record(ValueError("潮汐 \udc80"))
    assert "潮汐" in (tmp_path / "new" / "reader.log").read_text("utf-8")


def test_a_formula_that_fails_reaches_the_log(private_home, monkeypatch):
    from reader.gui.richtext import drawing

    log.start()
    monkeypatch.setattr(drawing, "_piece", lambda element: 1 / 0)
    assert drawing.draw("x^41") == []
    entry = (private_home / "reader.log").read_text("utf-8")
    assert "x^41" in entry
    assert "ZeroDivisionError" in entry


def test_the_log_does_not_grow_for_ever(private_home):
    log.start()
    for number in range(40):
        logging.getLogger("reader.any").warning("%s last=%d", "x" * 100_000, number)
    assert sum(file.stat().st_size for file in private_home.iterdir()) <= 2_000_000
    assert "last=39" in (private_home / "reader.log").read_text("utf-8")


def test_a_log_that_cannot_be_written_is_named_without_a_traceback(private_home, capsys):
    (private_home / "reader.log").mkdir()
    assert "could not be written" in log.record(ValueError("bug"))
    assert capsys.readouterr().err == ""
