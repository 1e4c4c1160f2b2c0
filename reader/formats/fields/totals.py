"""The rows of a table that are about the table: totals, subtotals and footers."""

import re
from collections.abc import Sequence

_LONGEST = 200
_NUMBER = r"\d[\d,.]*"
_THINGS = (
    r"(?:papers?|articles?|records?|rows?|results?|items?|entry|entries|references?|publications?"
    r"|titles?|studies|citations?|documents?)"
)
_WHICH = "(?:included|excluded|screened|selected|found|read|unique|distinct|relevant|new)"
_CHINESE_THINGS = r"(?:[篇条條项項个個行]|论文|論文|文献|文獻|记录|記錄|结果|文章|数量?|數量?)"
_CHINESE_TOTAL = r"(?:[合总總小共累][计計]|[总總][数數和]|汇总|匯總|平均[值数]?|计数)"
_FIGURES = rf"(?:[\W_]|\d|n(?=[ ]?=)|{_THINGS}|{_CHINESE_THINGS})*+"
# The whole cell is a label, with any figures. "Total Recall" and "Count Data Models" are not.
_TOTAL = re.compile(
    rf"""\W*(?:
        (?:(?:grand|sub|overall|running|page|sum)[ -]?)?totals?
            (?:[ ](?:number|no\.?|count))?(?:[ ]of)?(?:[ ]{_THINGS})?(?:[ ]{_WHICH})*
        | n(?=[ ]?=) | all[ ]{_THINGS} | sum[ ]of[ ]times[ ]cited
        | sum | count | average | avg | mean | median | overall | in[ ]total
        | (?:number|no\.?|count|sum)[ ]of[ ]{_THINGS}
        | {_NUMBER}[ ]{_THINGS}(?:[ ](?:in[ ]total|in[ ]all|total|found|selected|exported|listed))?
        | {_CHINESE_THINGS}*{_CHINESE_TOTAL}
        | (?:以上|总|總|一)?共有?[ ]?\d
    ){_FIGURES}""",
    re.IGNORECASE | re.VERBOSE,
)
# A subtotal names its group, as in "ICML 2024 Total", and so can resemble a title.
_SUBTOTAL = re.compile(
    rf"""\W*(?:
        (?:\S+[ ]){{1,4}}\(?(?:sub-?)?total{_FIGURES}
        | (?:sub-?)?totals?(?:[ ]{_THINGS})?
            (?:[ ]for[ ]|[ ]in[ ]|[ ]?[:(]|[ ][-–][ ])\S*(?:[ ]\S+){{0,4}}
        | sub-?total(?:[ ]\S+){{1,2}}
        | .{{1,20}}(?:[合总總小][计計]|[ ]汇总|[ ]计数){_FIGURES}
        | [合总總小][计計][ :：(（].{{1,30}}
    )""",
    re.IGNORECASE | re.VERBOSE,
)
_FOOTER = re.compile(
    r"""\W*(?:
        (?:(?:report|data|list|table|file)[ ])?
            (?:exported|generated|printed|downloaded|retrieved|prepared|compiled
                |(?:last[ ])?updated)
            (?:[ ](?:on|at|by|from|with)\b|[ ]?:|[ ]\d|$)
        | page[ ]\d+(?:[ ]?(?:of|/)[ ]?\d+)?\W*$ | showing[ ]\d+\b
        | end(?:[ ]of[ ](?:the[ ])?(?:report|list|table|file|data|results|export))?\W*$
        | copyright[ ](?:©|\(c\)|\d{4}) | .*all[ ]rights[ ]reserved
        | 第[ ]?\d+[ ]?[页頁] | 版权所有 | 以下空白
        | (?:[导導]出|制表|製表|填表|打印|统计|更新|检索|下载|生成)
            (?:时间|時間|日期|人|单位|于|自)(?:\W|\d|$)
    ) | ©""",
    re.IGNORECASE | re.VERBOSE,
)
# Some titles begin with "Note:" too. Those have other cells, or capitals throughout.
_REMARK = re.compile(
    r"\W*(?i:(?:data )?sources?|legend|(?:数据|资料)?来源|备?注|说明) ?[:：]"
    r"|\W*(?i:notes?) ?:(?!(?: [A-Z]\S*){3})"
)
# A name or a phrase before a colon, and a long subtitle with no figure or full stop.
_SUBTITLED = re.compile(r"(?!.*(?i:sources?) ?:)[^:]+: [A-Z][^\s\d.]*(?: [^\s\d.]+){2,}")
_SPACED_OUT = re.compile("(?<=[合总總小共]) (?=[计計])")
_COUNT = re.compile(rf"{_NUMBER} ?(?:[a-z]+(?: [a-z]+)?|[人位名]|{_CHINESE_THINGS}+)")
_YEAR = re.compile(r"(?:19|20)\d\d")


def _tidied(cell: str) -> str:
    """A cell with single spaces, and none inside a spaced-out Chinese label such as "合 计"."""
    return _SPACED_OUT.sub("", " ".join(cell[:_LONGEST].split()))


def _is_figure(cell: str) -> bool:
    """Whether a cell is a count or a filler, such as "37", "12 authors", "All" or "–"."""
    is_filler = cell.lower() in ("all", "n/a")
    return is_filler or not any(map(str.isalpha, cell)) or bool(_COUNT.fullmatch(cell))


def label_in(cells: Sequence[str], title: str, facts: Sequence[str], *, is_wide: bool) -> str:
    """The cell that shows a row to be a total or a footer, or "".

    `facts` are the row's authors, abstract and identifiers: a row that has any is a paper
    whatever its title. A table `is_wide` if it has more than titles.
    """
    filled = list(filter(None, map(_tidied, cells)))
    worded = [cell for cell in filled if any(map(str.isalpha, cell))]
    label = next((cell for cell in worded if not _is_figure(cell)), worded[0] if worded else "")
    title = _tidied(title)
    if _TOTAL.fullmatch(title) and not _is_figure(title):
        label = title
    others = [cell for cell in filled if cell != label]
    footer = _FOOTER.match(label) or (is_wide and _REMARK.match(label))
    # What it announces may be in the next cell, as in "Prepared by:".
    if (
        footer
        and not _SUBTITLED.fullmatch(label)
        and len(others) <= (not label[footer.end() :].strip(":："))
    ):
        return label
    if title not in label and not _is_figure(title):
        return ""  # the label is in another column, beside a real title
    if any(not (_is_figure(fact) or fact in label) for fact in facts if fact):
        return ""
    is_dated = title == label and any(map(_YEAR.fullmatch, others))
    is_subtotal = _SUBTOTAL.fullmatch(label) and all(map(_is_figure, others)) and not is_dated
    return label if _TOTAL.fullmatch(label) or (is_wide and is_subtotal) else ""
