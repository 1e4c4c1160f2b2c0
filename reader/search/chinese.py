"""Split Chinese into terms of the glossary, negations, words that say nothing, and the rest."""

from collections.abc import Iterator
from itertools import groupby
from typing import NamedTuple

from reader.records.paper import CHINESE
from reader.search.glossary import Glossary, Words
from reader.search.negations import NEGATIONS


def _listed(text: str) -> frozenset[Words]:
    return frozenset(map(tuple, text.split()))


# These stand between words, while the other lone characters may be part of an unknown word.
_JOINING = _listed("的 了 和 与 及 或 在 是 把 被 吗 呢 吧 啊 呀")
# Words that join terms, ask a question or frame a memory. Many are here only so that their
# characters are not misread: 试图 is no graph, 特点 no point, and 非常 negates nothing.
_EMPTY = _JOINING | _listed(
    """地 得 中 对 之 上 下 里 有 用 让 从 为 于 并 等 来 做 将 给 向 往 到 以 而 但 且 也 都 还 又
    就 才 只 仅 更 最 很 太 较 再 能 会 要 可 想 找 搜 查 看 讲 说 叫 写 过 着 时 后 前 内 所 其
    该 此 这 那 哪 某 每 各 个 种 些 篇 年 我 你 它 他 她 谁 请 使 由 按 靠 像 比 如 若 则 却 即
    一 几 先 越 已 另

    基于 面向 用于 关于 对于 针对 有关 相关 以及 通过 使用 利用 进行 采用 运用 借助 用来 用到 用作
    作为 当作 当成 根据 按照 依据 结合 涉及 围绕 有关系 来自 来说 而言 为了 由于 因为 所以 因此 从而
    进而 以便 使得 导致 如果 即使 虽然 尽管 但是 可是 然而 而且 并且 或者 还是 还有 然后 之后 之前
    之间 之中 之类 以后 以前 以上 以下 以内 其中 其他 其它 另外 此外 同时 同样 同一 比如 例如 等等
    包括 包含 具有 带有 拥有 含有 存在 属于 成为 变成 得到 获得 达到 做到 取得 给出 给定 只有 只要
    只用 只需 仅仅 就是 也是 都是 可以 能够 可能 应该 需要 必须 已经 正在 仍然 依然 甚至 反而 反复
    相反 反正 相比 比起 随着 的话 的时候 时候 情况 情况下 条件下 场景下 过程中 里面 上面 下面 里边
    一边 一块 一起 一样 一直 一定 一般 一下 一点 一点点 有点 有些 很多 许多 大量 少量 更多 更加 所有
    任何 全部 各种 多种 多个 每个 整个 某个 某种 某些 一种 一个 一些 一类 一组 一项 一份 一套 一系列
    两个 两种 三个 三种 几个 几种 这个 这种 这些 这类 这样 这里 那个 那种 那些 那样 那么 这么
    我们 你们 他们 它们 自己 大家 别人 人们 有人 本身 其实 确实 真的 真正 到底 究竟 尤其 特别 主要
    专门 具体 分别 十分 比较好 较好 更好 最好 很好 好的 新的 全新 新型 有效 简单 常见 常用 传统 现有
    已有 经典 重要 著名 有名 有趣 额外 原来 原本 本来 最后 最终 首先 首次 第一次 最早 最先

    不同 不仅 不但 不断 不过 不管 不论 不少 不错 不久 不得不 不只 不止 差不多 要不 非常 除非 无论
    有没有 有没有人 有无 有木有 是不是 是否 能不能 能否 可不可以 可否 会不会 要不要 对不对
    不知道 不清楚 不记得 记不清 记不得 记不起 想不起 想不起来 不太记得 不太确定 找不到 没记错
    忘了 忘记了

    哪些 哪个 哪种 哪里 哪儿 哪篇 哪一篇 哪几篇 哪一个 什么 什么样 啥 如何 怎么 怎样 怎么样 为什么
    为何 多少 请问 帮我 帮忙 给我 告诉我 麻烦 谢谢 想要 希望 知道 了解 寻找 找到 找出 找找 查找
    列出 列举 看看 看到 看过 读过 见过 听说 听过 记得 印象 印象中 好像 似乎 大概 大约 大致 也许
    感兴趣 推荐一些 推荐几篇 推荐一篇 推荐一下 请推荐 求推荐 给我推荐 帮我推荐 搜索一下 一篇 那篇
    这篇 某篇 几篇 两篇 名字 名叫 叫做 叫作 称为 标题 题目 作者 来着 去年 今年 前年 最近 近期 近年
    近年来 目前 当前 现在 最新 发表

    研究 论文 文章 文献 工作 方法 技术 方面 办法 做法 方式 方案 手段 思路 想法 东西 问题 成果 进展
    结果 结论 效果 资料 特点 优点 缺点 重点 难点 观点 的应用 应用于 应用到 应用在 提出 提到 提及
    提供 介绍 讨论 探讨 探究 关注 考虑 引入 解决 处理 实现 完成 尝试 试图 力图 力求 致力于 旨在
    表明 说明 指出 认为 声称 展示 显示 证明了 发现了 分析了 设计了 构建了 比较了 对比了 描述了
    互相 相互 彼此 前提下 有用 一堆 一段 交给 提高 提升 改进 改善 帮助 支持"""
)


class Piece(NamedTuple):
    words: Words
    english: list[str]  # none unless it is a term

    @property
    def is_empty(self) -> bool:
        return not self.english and self.words in _EMPTY

    @property
    def is_negation(self) -> bool:
        return not self.english and self.words in NEGATIONS

    @property
    def is_chinese(self) -> bool:
        return bool(CHINESE.search("".join(self.words)))


def split(characters: Words, glossary: Glossary) -> list[Piece]:
    """The pieces of a run of Chinese, in which each English word counts as one character."""
    pieces, is_sentence = [], False
    for piece in _with_unknown_words(_likeliest(characters, glossary)):
        # 去 is "de-" in 图像去水印, but only "to" in 用模型去生成.
        if not (is_sentence and piece.words == ("去",)):
            pieces.append(piece)
        is_sentence |= piece.is_empty and piece.words not in _JOINING
    return pieces


def _likeliest(characters: Words, glossary: Glossary) -> list[Piece]:
    """The split with the fewest unknown characters, and then the fewest pieces."""
    size = len(characters)
    lengths = sorted({*glossary.chinese_lengths, *map(len, _EMPTY)})
    costs, choices = [(0, 0)] * (size + 1), [Piece((), [])] * size
    for start in reversed(range(size)):
        unknown, count = costs[start + 1]
        costs[start], choices[start] = (unknown + 1, count + 1), Piece((characters[start],), [])
        for end in (start + n for n in lengths if start + n <= size):
            run = characters[start:end]
            is_listed = run in _EMPTY or run in NEGATIONS
            is_term = glossary.is_own(run) or (not is_listed and CHINESE.search("".join(run)))
            english = glossary.english_for(run) if is_term else []
            cost = (costs[end][0], costs[end][1] + 1)
            if (english or is_listed) and cost <= costs[start]:
                costs[start], choices[start] = cost, Piece(run, english)
    pieces, start = [], 0
    while start < size:
        pieces.append(choices[start])
        start += len(pieces[-1].words)
    return pieces


def _with_unknown_words(pieces: list[Piece]) -> Iterator[Piece]:
    """Join lone characters into one word if any is unknown: 海图 is no graph, and 中医 not 医."""

    def is_lone(piece: Piece) -> bool:
        return len(piece.words) == 1 and piece.is_chinese and piece.words not in _JOINING

    for are_lone, group in groupby(pieces, is_lone):
        run = list(group)
        if not are_lone or all(each.english or each.is_empty or each.is_negation for each in run):
            yield from run
            continue
        # A negation at the end belongs to the term that follows.
        first, end = 0, len(run) - run[-1].is_negation
        while end - first > 2 and run[first].is_empty:
            first += 1
        while end - first > 2 and run[end - 1].is_empty:
            end -= 1
        word = Piece(tuple(piece.words[0] for piece in run[first:end]), [])
        yield from [*run[:first], word, *run[end:]]
