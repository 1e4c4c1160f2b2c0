"""How lists label a value or head a column."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import replace
from functools import lru_cache
from itertools import groupby

from reader.formats.lists import phrases
from reader.formats.lists.lines import Line, Piece, text_of
from reader.formats.lists.phrases import length
from reader.markup import Style

# Each field's labels, without case, spaces or punctuation.
_LABELS = {
    "title": "title papertitle englishtitle originaltitle titleauthors titleauthor papername "
    "标题 题目 论文标题 论文题目 论文名称 论文名 英文标题 原标题 原文标题 標題 論文標題",
    "paper": "paper papers 论文 文章 論文",
    "authors": "author authors authorlist firstauthor by 作者 论文作者 作者列表 第一作者 作者机构",
    "abstract": "abstract originalabstract englishabstract 英文摘要 原文摘要 原始摘要",
    "summary": "summary 摘要 论文摘要",
    "translation": "abstractzh abstractcn chineseabstract 中文摘要 摘要翻译",
    "model_summary": "modelwrittensummarynottheauthorsabstract",
    "venue": "venue conference journal conferencejournal journalconference publication pub "
    "publishedin publishedat accepted acceptedby conf venueyear source "
    "会议 期刊 发表 来源 发表会议 会议期刊 期刊会议 发表期刊会议 发表于 出处",
    "date": "date year time published publishdate publisheddate publicationdate submitted "
    "releasedate 日期 时间 年份 发表时间 发表日期 发布时间 发布日期 提交时间 提交日期",
    "keywords": "keywords keyword key tags topics category categories maincategory subjects "
    "primarycategory 关键词 关键字 關鍵字 關鍵詞 分类 类别 标签 领域",
    "link": "link links url pdf paperlink paperurl pdflink pdfurl arxiv arxivid arxivlink id doi "
    "openreview materials 链接 地址 论文链接 论文地址 原文链接 原文 下载 "
    "arxiv链接 pdf链接 連結 論文連結",
    "code": "code codes github repo codelink codeurl 代码 代码链接 代码地址 源码 开源代码",
    "remark": "tldr comment comments note notes remark remarks highlights introduction description "
    "affiliation affiliations institute institution organization project homepage demo video "
    "updated score rating motivation method result results conclusion contributions bibtex "
    "titlezh titlecn chinesetitle "
    "中文标题 标题翻译 翻译 机构 单位 作者单位 备注 简介 总结 主页 项目 项目主页 解读 评分 亮点",
}
_FIELDS = {label: name for name, labels in _LABELS.items() for label in labels.split()}
ABSTRACT_LABELS = ("abstract", "summary", "translation", "model_summary")  # the best first
_LONGEST_LABEL = 60
_LABEL = re.compile(rf"[^\w【]*(?:【([^】]{{1,20}})】|([^:：]{{1,{_LONGEST_LABEL}}})[:：])")
_RUNNING_TEXT = (*ABSTRACT_LABELS, "remark")
_ALSO_ACRONYMS = ("remark", "date", "code", "link")


@lru_cache(maxsize=4096)
def field_named(label: str) -> str:
    """The field that a label stands for, or "". A label may be in English and Chinese at once."""
    simple = re.sub(r"[\W_]+|\(s\)", "", label.lower())
    if simple in _FIELDS:
        return _FIELDS[simple]
    both = {_FIELDS.get(half, "") for half in re.findall("[a-z]+|[^a-z]+", simple)}
    if both == {"abstract", "summary"}:
        return "summary"
    return both.pop() if len(both) == 1 else ""


def with_fact_tables_unfolded(lines: Iterable[Line]) -> Iterator[Line]:
    """The lines, with each table of labels and values turned into labelled paragraphs."""
    for _, group in groupby(lines, lambda line: line.cell is None):
        cells = list(group)
        labels = [line.text for line in cells if line.cell == 0]
        is_narrow = labels and all(line.cell in (0, 1) for line in cells)
        if not is_narrow or 2 * sum(bool(field_named(each)) for each in labels) < len(labels):
            yield from cells
            continue
        label = ""
        for line in cells:
            if line.cell == 0:
                label = line.text if field_named(line.text) else "note"
            else:
                yield replace(line, opens="paragraph", cell=None, column=label)


def labelled_parts(line: Line) -> list[tuple[str, list[Piece]]]:
    label, rest = _label_of(line.pieces)
    if column := field_named(line.column):
        return [(label, rest) if label and column in ("title", "paper") else (column, line.pieces)]
    parts, start = [], 0
    for at in range(1, len(rest) * (label not in _RUNNING_TEXT)):
        is_set_off = Style.BOLD in rest[at].style & ~rest[at - 1].style
        if is_set_off and re.search("[:：]", text_of(rest[at : at + 2])):
            following, value = _label_of(rest[at : at + 2])
            if following:
                parts.append((label, rest[start:at]))
                rest[at : at + 2] = [Piece("")] * (len(rest[at : at + 2]) - len(value)) + value
                label, start = following, at
                if label in _RUNNING_TEXT:
                    break
    return [*parts, (label, rest[start:])]


def _label_of(pieces: list[Piece]) -> tuple[str, list[Piece]]:
    """The field named by a label at the start of some pieces, or "", and the pieces after it."""
    words = [piece for piece in pieces if not piece.image and re.search(r"\w", piece.text)]
    if not words or words[0].link:
        return "", list(pieces)
    text = text_of(pieces)
    found = _LABEL.match(text, len(text) - len(phrases.unnumbered(text)))
    if found and (name := field_named(label := found[1] or found[2])):
        rest = _after(pieces, found.end())
        # "SCORE: Sparse Conic Routing" is a title.
        is_stressed = label.isupper() or (rest and Style.BOLD in rest[0].style & words[0].style)
        is_title = is_stressed and name in _ALSO_ACRONYMS and rest and length(rest[0].text) >= 3
        return ("", list(pieces)) if is_title else (name, rest)
    name = field_named(words[0].text) if len(words[0].text) <= _LONGEST_LABEL else ""
    is_set_off = len(words) > 1 and Style.BOLD in words[0].style & ~words[1].style
    if name and (len(words) == 1 or (is_set_off and name not in _ALSO_ACRONYMS)):
        return name, pieces[pieces.index(words[0]) + 1 :]
    return "", list(pieces)


def _after(pieces: list[Piece], start: int) -> list[Piece]:
    """The pieces without their first `start` characters."""
    for at, piece in enumerate(pieces):
        if not piece.image and (start := start - len(piece.text)) < 0:
            return [piece._replace(text=piece.text[start:]), *pieces[at + 1 :]]
    return []
