"""The Markdown parser, taught formulas, bare addresses and Chinese punctuation."""

import unicodedata

from markdown_it import MarkdownIt
from markdown_it.rules_block import StateBlock, blockquote, table
from markdown_it.rules_inline import StateInline
from markdown_it.rules_inline.state_inline import Scanned
from markdown_it.token import Token
from markdown_it.utils import EnvType

from reader.markup.delimiters import formula_at
from reader.markup.formula_text import formula_text
from reader.markup.links import address_end
from reader.system import limits

# markdown-it takes more than linear time on some long paragraphs.
LONGEST_PARAGRAPH = 20_000
# markdown-it tries each opening bracket again at every level of nesting.
DEEPEST = limits.NESTING_DEPTH // 4
_SPARE_TOKENS = 100_000  # for tables, beyond one token for each character of the text
_MOST_GAPS_IN_QUOTE = 25  # runs of lines that lack the ">"


def markdown(*, html: bool) -> MarkdownIt:
    """A Markdown parser for blocks only. `inline_tokens` parses the text inside them."""
    parser = MarkdownIt("commonmark", {"html": html, "maxNesting": DEEPEST})
    parser.enable(["strikethrough", "table"]).disable(["inline", "text_join"])
    interrupted = ["paragraph", "reference"]
    parser.block.ruler.at("table", _table_rule, {"alt": interrupted})
    parser.block.ruler.at("blockquote", _quote_rule, {"alt": [*interrupted, "blockquote", "list"]})
    parser.inline.ruler.before("escape", "formula", _formula_rule)
    parser.inline.ruler.before("text", "address", _address_rule)
    return parser


def inline_tokens(parser: MarkdownIt, source: str, references: EnvType) -> list[Token]:
    state = _InlineState(source, parser, references, [])
    parser.inline.tokenize(state)
    for rule in parser.inline.ruler2.getRules(""):
        rule(state)
    return state.tokens


class _InlineState(StateInline):
    def scanDelims(self, start: int, canSplitWord: bool) -> Scanned:
        """Let emphasis touch Chinese text, which lacks the spaces that Markdown asks for."""
        found = super().scanDelims(start, canSplitWord)
        end = start + found.length
        before, after = self.src[start - 1 : start] or " ", self.src[end : end + 1] or " "
        if canSplitWord and any(unicodedata.east_asian_width(c) in "WF" for c in before + after):
            return Scanned(not after.isspace(), not before.isspace(), found.length)
        return found


def _table_rule(state: StateBlock, start: int, end: int, silent: bool) -> bool:
    """Parse a table while tokens are few, as padding short rows could fill the memory."""
    has_room = len(state.tokens) < len(state.src) + _SPARE_TOKENS
    return has_room and table(state, start, end, silent)


def _quote_rule(state: StateBlock, start: int, end: int, silent: bool) -> bool:
    """Parse a quote with a bounded look ahead, as markdown-it's own can take quadratic time."""
    if not blockquote(state, start, end, True):
        return False
    return silent or blockquote(state, start, _furthest_end_of_quote(state, start, end), False)


def _furthest_end_of_quote(state: StateBlock, start: int, end: int) -> int:
    gaps, was_marked = 0, True
    for line in range(start, end):
        if state.isEmpty(line):
            break
        is_marked = state.src.startswith(">", state.bMarks[line] + state.tShift[line])
        gaps += is_marked and not was_marked
        if gaps > _MOST_GAPS_IN_QUOTE:
            return line
        was_marked = is_marked
    return end


def _formula_rule(state: StateInline, silent: bool) -> bool:
    if state.src[state.pos] not in "$\\":
        return False
    found = formula_at(state.src, state.pos, state.posMax)
    if not found or not formula_text(found[0]):
        return False
    if not silent:
        token = state.push("formula", "", 0)
        token.content, token.markup = found[0], state.src[state.pos : state.pos + 2]
    state.pos = found[1]
    return True


def _address_rule(state: StateInline, silent: bool) -> bool:
    """Claim a bare address at its colon, where markdown-it's run of plain text stops."""
    if silent or state.linkLevel or not state.src.startswith("://", state.pos):
        return False
    scheme = next((each for each in ("https", "http") if state.pending.endswith(each)), "")
    start = state.pos - len(scheme)
    end = address_end(state.src, start, state.posMax)
    if not scheme or end <= state.pos:
        return False
    state.pending = state.pending.removesuffix(scheme)
    state.push("address", "", 0).content = state.src[start:end]
    state.pos = end
    return True
