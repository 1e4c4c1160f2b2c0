"""Chinese, Japanese and Korean names, which have the family name first and no space."""

import re

_HAN = "\u3400-\u9fff\uf900-\ufaff\U00020000-\U000323af"
_JAPANESE = "々\u3041-\u30fa\u30fc"
_HANGUL = "\uac00-\ud7a3"
# Patterns stay text: such wide ranges take long to compile, and most files need none of them.
NAME = f"[{_HAN}{_JAPANESE}{_HANGUL}]+"
_FOREIGN = "[\u30a1-\u30fc]+"  # katakana spells foreign names, in their own order
# Affiliations and footnotes, as in "林知远1,2*", "林知远[1]" and "林知远(潮汐大学)".
_MARK = r"[(（\[【][^()（）\[\]【】]{0,60}[)）\]】]|[\d*＊#†‡△¹²³⁰-⁹①-⑳]+"
_ORGANISATION = (
    ".+(?:大学|大學|学院|學院|研究[所院会]|委员会|[学协]会|公司|中心|[课题作究写家项目小]组"
    "|编辑部|实验室|办公室|医院|[统计理]局|대학교|연구[소원])|.{5,}"
)
_LONGEST_FAMILY = 4
_COMMON_FAMILIES = (
    "王李张刘陈杨黄赵吴周徐孙马朱胡郭何高林罗郑梁谢宋唐许韩冯邓曹彭曾肖田董袁潘于蒋蔡余杜叶程苏魏吕"
    "丁任沈姚卢姜崔钟谭陆汪范金石廖贾夏韦付傅方白邹孟熊秦邱江尹薛闫阎段雷侯龙史陶黎贺顾毛郝龚邵万钱"
    "严覃武戴莫孔向汤常温康施文牛樊葛邢安齐易乔伍庞颜倪庄聂章鲁岳翟殷詹申欧耿关兰焦俞左柳甘祝包宁尚"
    "符舒阮柯纪梅童凌毕单季裴霍涂成苗谷盛曲翁冉骆蓝路游辛靳管柴蒙鲍华喻祁蒲房滕屈饶解牟艾尤阳时穆农"
    "司卓古吉缪简车项连芦麦褚娄窦戚岑景党宫费卜冷晏席卫米柏宗瞿桂全佟应臧闵苟邬边卞姬师仇栾隋商刁沙"
    "荣巫寇桑郎甄丛仲虞敖巩佘池查麻苑迟邝萧洪赖"
    "張劉陳楊黃趙吳孫馬羅鄭謝許韓馮鄧蕭蔣葉蘇呂盧鍾譚陸賈韋鄒龍賀顧龔萬錢嚴湯莊賴簡"
    "김이박최정강조윤장임한오서신권황안송류전홍고문양손배백허유남심노하곽성차주우구민진"
)
_DOUBLE_FAMILIES = frozenset(
    """欧阳 司马 上官 诸葛 东方 皇甫 尉迟 公孙 慕容 长孙 宇文 司徒 夏侯 令狐 端木 轩辕 南宫 西门
    独孤 申屠 闻人 澹台 呼延 钟离 濮阳 淳于 太史 司空 赫连 万俟 歐陽 司馬 諸葛 남궁 황보 제갈
    선우""".split()  # noqa: SIM905
)


def is_family_first(given: str, family: str) -> bool:
    return (
        len(family) <= _LONGEST_FAMILY
        and not family.isascii()
        and bool(re.fullmatch(NAME, family) and re.fullmatch(NAME, given))
        and not re.fullmatch(_FOREIGN, family)
    )


def _is_family(word: str) -> bool:
    return word in _DOUBLE_FAMILIES or (len(word) == 1 and word in _COMMON_FAMILIES)


def is_chinese_name(text: str) -> bool:
    """Whether a text is a common family name and a given name of one or two characters."""
    name = text.replace(" ", "")
    return any(_is_family(name[:-given]) for given in (1, 2))


def _are_one_name(first: str, second: str, separator: str) -> bool:
    if re.fullmatch(_ORGANISATION, first) or re.fullmatch(_ORGANISATION, second):
        return False
    if 1 in (len(first), len(second)) or _is_family(first) or _is_family(second):
        return len(first) + len(second) <= 5 and not (_is_family(second) and len(first) > 2)
    if separator not in (" ", ", "):
        return False
    # What is left is two Chinese or Korean names, or a Japanese one such as "山田 太郎".
    if re.search(f"[{_JAPANESE}]", first + second) or second[-1] in "郎夫子":
        return True
    known = sum(word[0] in _COMMON_FAMILIES for word in (first, second))
    return known + (len(first) == len(second) == 3) + (len(second) == 3) < 2


def split(text: str) -> list[tuple[str, str]]:
    """The given and family name of each person, or [] unless the text has only such names.

    A name that is written whole is all family name.
    """
    if text.isascii() or not re.match(NAME, text):
        return []
    unmarked = re.sub(_MARK, "，", text).strip(" ,，.。")
    pieces = re.split("([ ,，/]+)", re.sub(r"(?<=\w\w)[ ,，]*等$", "", unmarked))
    words, separators = pieces[::2], pieces[1::2]
    if not all(re.fullmatch(NAME, word) for word in words):
        return []
    # An organisation may have spaces and brackets of its own.
    is_odd = re.fullmatch(_FOREIGN, words[0]) or re.fullmatch(_ORGANISATION, words[0])
    if is_odd and not re.search(r"，|,\S", text):
        return []
    if len(words) > 1 and re.fullmatch(_ORGANISATION, words[-1]) and re.search(_MARK, text):
        return []
    names, at = [], 0
    while at < len(words):
        first, second = words[at], "".join(words[at + 1 : at + 2])
        # In a longer list, a whole name does not take the start of the next.
        starts_next = len(second) == 1 < len(first) and not _is_family(first) and words[at + 2 :]
        if second and not starts_next and _are_one_name(first, second, separators[at]):
            ends_in_family = not _is_family(first) and _is_family(second) and len(first) <= 2
            turned = separators[at] == " " and ends_in_family  # as "知远 林" is
            names.append((first, second) if turned else (second, first))
            at += 2
        else:
            names.append(("", first))
            at += 1
    return names
