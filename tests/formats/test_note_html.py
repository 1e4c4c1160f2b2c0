import pytest

from reader.formats.fields.note_html import of_note


@pytest.mark.parametrize(
    ("note", "html"),
    [
        (
            "|a|\n|-|\n|b|",
            "<table><thead><tr><th>a</th></tr></thead><tbody><tr><td>b</td></tr></tbody></table>",
        ),
        ("![a<](https://e.org/i.png)", '<p><a href="https://e.org/i.png">a&lt;</a></p>'),
        ("[p. 3](pdf:1f2e3d4c/3/1-2) &lt;b&gt;&#10;", "<p>p. 3 &lt;b&gt;<br></p>"),
        (">" * 40 + "<a>\nb", f"<p>{'&gt;' * 40}&lt;a&gt;<br>b</p>"),
    ],
)
def test_tables_images_and_links_within_the_library(note, html):
    assert of_note(note) == f'<div data-schema-version="9">{html}</div>'
