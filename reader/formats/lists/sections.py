"""What a list's headings say of the entries below them."""

import re
from dataclasses import dataclass

from reader.formats.fields.venues import venue_in_heading, well_known_venue
from reader.formats.lists import phrases
from reader.formats.lists.phrases import Publication, publication_in, trimmed

_LONGEST_KEYWORD = 10  # words
_NUMBERING = re.compile(
    r"^(?:\d{1,2}(?:\.\d{1,2})*\.? |\d{1,2}[.、)](?=\D|\dD)"
    r"|[IVX]{1,4}\. |[一二三四五六七八九十]+、)"
)
_COUNT = re.compile(
    r"[(\[（]\s*(?:Total: )?\d{1,3}\s*(?:papers?|篇)?[)\]）]|[(\[]?back to \w+[)\]]?|\(\s*\)", re.I
)
_PAPERS = re.compile(r"\b(?:papers?|publications?|reading|references|accepted)\b|论文|文献", re.I)
_ACCEPTED = re.compile(r"\b(?:accepted|papers|publications)\b", re.IGNORECASE)
_SIDE_TRACK = re.compile(r"(.{2,20}?) ?\(?(?:workshop|findings|companion)\b[\w ]{0,10}\)?", re.I)
_FILLER = re.compile(
    rf"{_PAPERS.pattern}|\b(?:lists?|all|the|of|main|conference|track|with|codes?|awesome|daily|new"
    r"|latest|updated?|on|for|arxiv(?= \D)|digest|today's|others?|misc|more|click|here|to|collapse"
    r"|expand|show|details|tables?|contents?|selected|categories|research|related)\b|列表|合集|接收|录用|开源项目|和|每日|最新"
    r"|速递|日报|其[他它]|目录",
    re.IGNORECASE,
)
_ASIDE = re.compile(
    r"(?:\b(?:tool(?:s|kits?|box(?:es)?)|librar(?:y|ies)|frameworks?|software|projects?|blogs?|posts"
    r"|podcasts?|seminars|talks|tutorials?|courses?|lectures|videos|slides|books|workshops|competitions|leaderboards?"
    r"|resources|repos(?:itories)?|implementations|links|news|updates?|(?:change ?|update )logs?"
    r"|contribut\w+|licen[sc]e|citation|acknowledge?ments?|contacts?|special (?:issues|tracks)|todo"
    r"|installation|usage|features|people|researchers)|工具|博客|教程|课程|资源|新闻|更新日志|致谢|贡献)$",
    re.IGNORECASE,
)


@dataclass(frozen=True)
class Section:
    """What a heading, and those above it, say of the entries below."""

    keywords: tuple[str, ...] = ()
    publications: tuple[Publication, ...] = ()  # the nearest first
    is_aside: bool = False  # of tools, talks or news
    promises_papers: bool = False
    page_title: str = ""

    def below(self, heading: str, *, is_page_title: bool = False) -> "Section":
        text = trimmed(_COUNT.sub("", _NUMBERING.sub("", phrases.unadorned(heading).strip())))
        topic = trimmed(_FILLER.sub(" ", text.replace("-", " ") if is_page_title else text))
        named = publication_in(_ACCEPTED.sub("", text)) or publication_in(topic)
        if (side := _SIDE_TRACK.fullmatch(text)) and well_known_venue(side[1]):
            named = named or Publication(text)
        named = named if named and any(named) else None
        if named and is_page_title and "workshop" not in text.lower():
            named = named._replace(venue=venue_in_heading(text) or named.venue)
        is_aside = not is_page_title and bool(_ASIDE.search(text))
        promises = bool(_PAPERS.search(text) or (named and named.venue))
        is_topic = (
            not named and any(map(str.isalpha, topic)) and phrases.length(text) <= _LONGEST_KEYWORD
        )
        is_topic &= len(text) <= phrases.LONGEST_TITLE  # each paper below gets a copy
        is_topic &= not any(map(well_known_venue, text.split(", ")))
        is_topic &= text.casefold() not in map(str.casefold, self.keywords)
        return Section(
            self.keywords + (text,) * (is_topic and not is_page_title),
            (named, *self.publications) if named else self.publications,
            not promises and (is_aside or self.is_aside),
            promises or self.promises_papers,
            text if is_page_title and is_topic and topic == text else self.page_title,
        )
