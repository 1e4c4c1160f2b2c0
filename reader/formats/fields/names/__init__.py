"""Authors' names, between the library's form and those of other programs."""

from reader.formats.fields.names.east_asian import is_chinese_name
from reader.formats.fields.names.parts import (
    families_first,
    from_parts,
    given_family,
    in_letters,
    initials_first,
    is_organisation,
    parts_of_author,
    parts_of_authors,
    parts_of_editors,
    stated_parts,
)
from reader.formats.fields.names.splitting import (
    authors_of,
    byline_in,
    is_list,
    people,
    tidied_names,
    with_et_al,
)
