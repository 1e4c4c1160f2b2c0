"""A search finds a tag's note as soon as sync has brought it."""

from tests.sync.computers import in_step


def test_a_tags_note_is_found_once_it_has_arrived(pair):
    laptop, desktop = pair

    def found():
        return [tag.id for tag in desktop.search_in_detail("pixels").tag_notes]

    assert found() == []
    laptop.set_tagged([1], True, ["vision"])
    laptop.set_tag_note("vision", "Pixels")
    in_step(laptop, desktop)
    assert found() == ["vision"]
    laptop.set_tag_note("vision", "Depth")
    in_step(laptop, desktop)
    assert found() == []
