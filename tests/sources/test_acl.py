import pytest

from reader.markup import plain_text
from reader.sources import download
from tests.server import ACL_FOLDER, acl_path, cut_off, reply, without_length
from tests.sources.samples import LOGIN_PAGE, failure

BOOK = "Proceedings of the 62nd Annual Meeting of the Association for Computational Linguistics"


def paper(number, title="Quiet Parsers", more='<pdf hash="0badf00d"/>', abstract="We parse."):
    return (
        f'<paper id="{number}">\n<!-- a comment -->\n<title>{title}</title>'
        '<author id="ilo"><first>Ilo</first><last>Tarsk Vell</last>'
        "<affiliation>Tide Lab</affiliation></author><author><last>Oru</last></author>"
        f"<abstract>{abstract}</abstract><bibkey>tarsk-oru-{number}</bibkey>{more}</paper>\n"
    )


def volume(name, book, *papers):
    return (
        f'<volume id="{name}" type="proceedings"><meta><booktitle>{book}</booktitle>'
        "<editor><first>Una</first><last>Brel</last></editor><publisher>ACL Press</publisher>"
        f"</meta><frontmatter><bibkey>front</bibkey></frontmatter>{''.join(papers)}</volume>"
    )


def collection(*volumes):
    opening = "<?xml version='1.0' encoding='UTF-8'?>\n<collection id=\"x\">"
    return f'{opening}{"".join(volumes)}<event id="x"><meta/></event></collection>'.encode()


WHOLE = collection(volume("long", BOOK, paper(1), paper(2, "Loud Parsers")))


def test_a_paper_is_read_whole_without_its_inline_tags(site):
    title = "<fixed-case>Q</fixed-case>uiet <i>Parsers</i> in <tex-math>O(n)</tex-math> &amp; Up"
    abstract = (
        "For $5 a <b>day</b> we reach <tex-math>x&lt;2</tex-math>.<par/>See"
        ' <url>https://example.org/a</url> and <a href="https://example.org/b">this</a>.'
    )
    more = '<pages>1–9</pages><doi>10.5555/v1/2024.acl-long.7</doi><pdf hash="0badf00d"/>'
    site.routes[acl_path("2024.acl")] = collection(
        volume("long", f"{BOOK} (Volume 1: Long Papers)", paper(7, title, more, abstract))
    )
    (record,) = download("acl", 2024).records
    assert (record.title, record.published) == ("Quiet Parsers in $O(n)$ & Up", "ACL 2024")
    assert record.authors == ["Ilo Tarsk Vell", "Oru"]
    assert record.editors == ["Una Brel"]
    assert record.name_parts["Ilo Tarsk Vell"][:2] == ["Ilo", "Tarsk Vell"]
    assert record.abstract.startswith("For \\$5 a <b>day</b> we reach $x<2$.\n\nSee")
    assert plain_text(record.abstract).startswith("For $5 a day we reach")
    assert record.abstract.endswith("https://example.org/a and this (https://example.org/b).")
    assert record.container == f"{BOOK} (Volume 1: Long Papers)"
    assert (record.pages, record.doi) == ("1-9", "10.5555/v1/2024.acl-long.7")
    assert record.url == "https://aclanthology.org/2024.acl-long.7/"
    assert record.pdf_url == "https://aclanthology.org/2024.acl-long.7.pdf"


def test_each_volume_is_filed_as_what_it_is(site):
    retracted = paper(2, more='<retracted date="2020-01-01">A fault.</retracted>')
    site.routes[acl_path("D19")] = collection(
        volume(1, "Proceedings", paper(0), paper(1, more="<url>D19-1001</url>"), retracted),
        volume(2, "Proceedings: System Demonstrations", paper(12, more="")),
        volume(3, "Proceedings: Student Research Workshop", paper(1)),
        volume(58, "Proceedings of the Workshop on Tides", paper(1)),
    )
    parsed = download("emnlp", 2019)
    assert [(each.venue, each.pdf_url.rpartition("/")[2]) for each in parsed.records] == [
        ("EMNLP", "D19-1001.pdf"),
        ("EMNLP", ""),
        ("EMNLP Student Workshop", "D19-3001.pdf"),
    ]
    assert parsed.records[1].url == "https://aclanthology.org/D19-2012/"
    assert parsed.notices == ["1 retracted paper was left out."]


def test_findings_are_never_cited_as_the_conference(site):
    book = "Findings of the Association for Computational Linguistics: "
    site.routes[acl_path("2024.findings")] = collection(
        volume("acl", f"{book}ACL 2024", paper(1)), volume("emnlp", f"{book}EMNLP 2024", paper(1))
    )
    venues = [record.venue for record in download("findings", 2024).records]
    assert venues == ["Findings of ACL", "Findings of EMNLP"]


@pytest.mark.parametrize(
    ("route", "cause"),
    [
        (reply(status=404), "2024.acl.xml was not found"),
        (reply(status=429), "HTTP 429"),
        (LOGIN_PAGE, "a web page"),
        (b'<meta charset="utf-8"><title>Checking your browser</title>', "a web page"),
        (cut_off(WHOLE), "cut off"),
        (without_length(WHOLE[: WHOLE.rindex(b"<paper")]), "cut off"),
        (collection(), "holds no papers"),
    ],
    ids=["404", "429", "login", "bot check", "short", "cut between papers", "empty"],
)
def test_a_failure_names_its_cause(site, route, cause):
    site.routes[acl_path("2024.acl")] = route
    assert cause in failure(download, "acl", 2024)


def test_a_year_after_the_catalogue_may_not_be_out():
    assert "does not have that year yet" in failure(download, "naacl", 2026)


@pytest.mark.parametrize(
    ("address", "folder"),
    [
        ("", ACL_FOLDER),
        ("/acl-org/acl-anthology/", ACL_FOLDER),
        ("/acl-org/acl-anthology/master/data", ACL_FOLDER),
        ("/clone", "/clone/data/xml"),
        ("/files", "/files"),
        ("/xml", "/xml"),
    ],
)
def test_a_mirror_may_have_any_part_of_the_public_path(site, monkeypatch, address, folder):
    monkeypatch.setenv("READER_ACL_URL", site.url + address)
    site.routes[f"{folder}/2024.acl.xml"] = WHOLE
    assert len(download("acl", 2024).records) == 2
