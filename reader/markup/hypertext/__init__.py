"""The HTML and JATS that publishers leave in titles, abstracts and names."""

from reader.markup.hypertext.elements import decoded, may_have_markup, tag_places, without_tags
from reader.markup.hypertext.rewriting import as_markdown, as_tex, as_text, in_script
