import pytest

from reader import Highlight, Library, ReaderError
from reader.records.paper import CHINESE
from reader.search.glossary import Glossary, glossary_with
from reader.search.words import words
from reader.store import highlights, terms
from reader.system import limits
from reader.system.paths import DATA


def meanings(shelf, text):
    return shelf.searcher.search(text).meanings


def test_a_chinese_term_matches_in_both_languages(shelf, find):
    english = shelf.add("Federated Learning of Moss")
    chinese = shelf.add("苔藓的联邦学习")
    shelf.add("Learning from a Federation")
    assert sorted(find("联邦学习")) == sorted(find("title:联邦学习")) == [english, chinese]
    assert find('"联邦学习"') == [chinese]
    assert find("moss -联邦学习") == []
    marker = shelf.searcher.search("联邦学习").marker
    assert marker.spans("On federated learning", "title") == [(3, 21)]


@pytest.mark.parametrize(
    "query",
    [
        "LLM 量化",
        "LLM量化",
        "大语言模型的量化",
        "基于量化的LLM方法",
        "关于 LLM 的 量化 研究",
        "LLM论文 量化",
    ],
)
def test_mixed_queries_and_particles(shelf, find, query):
    wanted = shelf.add("Quantized LLMs")
    shelf.add("Slow LLMs")
    shelf.add("Quantization of Moss", abstract="We quantify nothing.")
    assert find(query) == find(query, typing=True) == [wanted]


def test_the_longest_terms_are_taken_and_shown(shelf):
    shelf.add("Moss")
    assert list(meanings(shelf, "图神经网络中的异常检测")) == ["图神经网络", "异常检测"]
    assert meanings(shelf, "图神经网络")["图神经网络"] == ("graph neural network", "GNN")
    assert meanings(shelf, "推理")["推理"][:2] == ("inference", "reasoning")
    assert meanings(shelf, "红烧肉") == {"红烧肉": ()}


def test_a_particle_alone_or_quoted_is_searched_for(shelf, find):
    noted = shelf.add("Moss", abstract="这个方法")
    shelf.add("Moss again")
    assert find("方法") == find('moss "方法"') == find("moss abstract:方法") == [noted]


def test_a_name_is_not_taken_apart(shelf, find):
    named = shelf.add("One", authors=["贺图青"])
    shelf.add("A Graph", authors=["贺青"])
    assert find("贺图青") == find("author:图") == [named]
    assert meanings(shelf, "贺图青") == {}


def test_a_name_is_found_before_de(shelf, find):
    named = shelf.add("机器学习", authors=["贺图青"], tags=["课题/基础"])
    assert find("贺图青的书") == find("标签：课题／基础") == [named]


def test_the_users_terms_come_first_and_can_be_undone(tmp_path, shelf):
    tidal, pruned = shelf.add("Tidal Sorting"), shelf.add("Pruning")
    with Library.open(shelf.folder) as library:
        library.set_terms(["潮汐排序，潮排＝tidal sorting", "", "tidal sorting\t剪枝"])
        assert library.terms() == ["tidal sorting = 剪枝", "tidal sorting = 潮汐排序; 潮排"]
        assert shelf.find("潮排") == shelf.find("剪枝") == [tidal]
        library.undo()
        assert (library.terms(), shelf.find("潮排"), shelf.find("剪枝")) == ([], [], [pruned])


@pytest.mark.parametrize(
    "line", ["moss", "moss = fen", "苔藓 =", "a = 苔 = b", "; = 苔藓", "x" * 600 + "=苔"]
)
def test_a_bad_term_is_refused_by_its_line(shelf, line):
    with Library.open(shelf.folder) as library:
        library.set_terms("fen = 沼泽")
        with pytest.raises(ReaderError, match="Line 2 "):
            library.set_terms(["moss = 苔藓", line])
        assert library.terms() == ["fen = 沼泽"]


def test_too_many_terms_are_refused():
    with pytest.raises(ReaderError, match="over 20,000 terms"):
        terms.parse(f"moss {number} = 苔" for number in range(limits.TERMS + 1))


@pytest.mark.slow
def test_a_text_is_glossed_by_its_longest_terms():
    text = "Our graph neural networks (GNNs) are general. Graph, neural"
    glossed = {text[g.start : g.end]: g.chinese for g in glossary_with(()).glosses(text)}
    assert glossed["graph neural networks"] == glossed["GNNs"] == "图神经网络"
    assert glossed["Graph"] == "图"
    assert not glossary_with(()).glosses("It proposes, derives and integrates.")
    assert not {"neural networks", "Graph, neural"} & set(glossed)


def test_every_line_of_the_glossary_is_a_distinct_term():
    lines = (DATA / "glossary.tsv").read_text(encoding="utf-8").splitlines()
    sides = [line.split("\t") for line in lines]
    assert len({tuple(words(english.split(";")[0])) for english, _ in sides}) == len(lines) >= 2000
    assert all(
        CHINESE.search(chinese) and not CHINESE.search(english) for english, chinese in sides
    )


def test_one_long_term_does_not_multiply_the_look_ups(library, monkeypatch):
    looked_up = []
    monkeypatch.setattr(Glossary, "english_for", lambda self, run: looked_up.append(run) or [])
    library.set_terms([f"tide = {'潮' * 490}"])
    library.search("潮汐" * 250)
    assert len(looked_up) < 500 * 50


@pytest.mark.parametrize(
    ("query", "wanted", "opposite"),
    [
        ("不可观测混杂", "Unobserved Confounding", "Observable Confounders"),
        ("不可解释", "Uninterpretable Moss", "Interpretable Moss"),
        ("未校准的模型", "Uncalibrated Models", "Calibrated Models"),
        ("不对齐", "Misaligned Moss", "Aligned Moss"),
        ("不安全", "Insecure Moss", "Secure Moss"),
        ("非单调", "Non-monotonic Moss", "Monotonic Moss"),
        ("不显著", "Insignificant or Nonsalient", "Salient Moss"),
        ("不兼容", "Incompatible Moss", "Compatible Moss"),
        ("无锚框检测", "Anchor-Free Detection", "Anchor Detection"),
        (
            "不需要任何回放的持续学习",
            "Continual Learning without Replay",
            "Continual Learning by Replay",
        ),
        ("没有监督的分割", "Unsupervised Segmentation", "Supervised Segmentation"),
        ("误分类", "Misclassification of Moss", "Classification of Moss"),
        ("负迁移", "Negative Transfer", "Positive Transfer"),
        ("非IID", "Non-IID Moss", "IID Moss"),
        ("无需 GPU", "Moss without GPUs", "Moss on GPUs"),
        ("抗坍塌", "Anti-Collapse Moss", "Collapse of Moss"),
        ("图像去水印", "Image Watermark Removal", "Image Watermarks"),
    ],
)
def test_a_negation_is_never_lost(shelf, query, wanted, opposite):
    shelf.add(opposite)
    assert shelf.find(query) == []
    paper = shelf.add(wanted)
    assert shelf.find(query) == shelf.find(query, typing=True) == [paper]


def test_a_negation_is_not_left_out_for_want_of_matches(shelf):
    shelf.add("Convex Information")
    assert shelf.find("凸 不") == shelf.find("不苔凸") == []


@pytest.mark.parametrize("query", ["概率表", "表的概率", "has:code OR 概率表"])
def test_an_unknown_character_is_left_out_and_named(shelf, query):
    english = shelf.add("Probability Tables")
    assert shelf.find(query) == shelf.find("", scope=query) == [english]
    assert meanings(shelf, query)["表"] == ()
    noted = shelf.add("Probability", abstract="概率表")
    assert shelf.find(query) == [noted]
    assert "表" not in meanings(shelf, query)


def test_a_caller_that_cannot_be_told_gets_no_wider_search(shelf):
    shelf.add("Probability Tables")
    with Library.open(shelf.folder) as library:
        assert (library.search("概率"), library.search("概率表")) == ([1], [])
        assert library.search("概率表", related=True) == [1]
        shelf.write(highlights.absorb, 1, [Highlight("Probability")])
        assert (len(library.highlights("概率")), library.highlights("概率表")) == (1, [])


def test_an_unknown_word_or_an_exclusion_is_not_widened(shelf):
    paper = shelf.add("Probability of Moss")
    assert shelf.find("苔藓的概率") == shelf.find("表 is:unread") == []
    assert meanings(shelf, "苔藓的概率")["苔藓"] == ()
    assert shelf.find("moss -概率表") == [paper]
    assert shelf.find("概率 表") == shelf.find("title:表 概率") == []
    shelf.add("概率表", year=2020)
    assert shelf.find("概率表 -year:2020") == []  # a filter never adds a paper


@pytest.mark.parametrize(
    ("sentence", "terms"),
    [
        ("有没有关于用扩散模型做蛋白质设计的论文？", "扩散模型 蛋白质设计"),
        ("哪篇论文提出了不需要奖励模型的偏好优化方法", "不需要奖励模型 偏好优化"),
        ("我记得有一篇，好像是讲权重平均的，忘了叫什么名字", "权重平均"),
        ("有没有人研究过为什么学习率预热有用", "学习率 预热"),
        ("有没有研究生成模型的文章", "生成模型"),
        ("请推荐几篇在线性回归中的工作", "线性回归"),
        ("哪些工作试图解决幻觉的不同特点", "幻觉"),
        ("对数据集中文本的去重", "数据集 文本 去重"),
        ("用语言模型去生成图像", "语言模型 生成 图像"),
        ("是不是非常稀疏", "稀疏"),
        ("海图分割", "海图 分割"),
        ("问题", "问题"),
    ],
)
def test_a_sentence_gives_its_terms_and_no_others(shelf, sentence, terms):
    assert list(meanings(shelf, sentence)) == terms.split()


def test_a_question_finds_chinese_papers_too(shelf):
    paper = shelf.add("苔藓的联邦学习")
    assert shelf.find("有没有联邦学习的论文") == shelf.find("哪篇论文研究了苔藓") == [paper]


@pytest.mark.parametrize(
    ("english", "chinese"),
    [
        ("Graph neural networks", "图神经网络"),
        ("Bandits", "老虎机"),
        ("Federated graph learning", "联邦图学习"),
        ("RNA language models", "RNA语言模型"),
        ("Sensor networks", "传感器网络"),
        ("Heart failure", ""),
        ("Moss models", ""),
        ("ADHD", ""),
    ],
)
def test_a_subject_is_translated_only_where_that_is_safe(english, chinese):
    assert glossary_with(()).chinese_for(english) == chinese


def test_a_topic_is_found_by_either_name(shelf):
    rewarded, tidal = shelf.add("One"), shelf.add("Two")
    shelf.topics = {"Reinforcement learning": [rewarded], "Tidal sorting": [tidal]}
    for name in ("强化学习", "强化", "增强学习", '"reinforcement learning"'):
        assert shelf.find(f"topic:{name}") == [rewarded]
    assert shelf.find("topic:潮汐排序") == []
    with Library.open(shelf.folder) as library:
        library.set_terms(["tidal sorting = 潮汐排序"])
    assert shelf.find("topic:潮汐排序") == [tidal]


def test_a_saved_search_outlives_its_topic(shelf):
    quantized, kernel = shelf.add("One"), shelf.add("On Tangent Kernels")
    other = shelf.add("Two", abstract="We need no tangent kernel.")
    assert shelf.find('topic:"Tangent kernel, feature learning"') == []
    shelf.topics = {"Quantization": [quantized], "Language models": [other]}
    assert shelf.find("", scope='topic:"Quantization, language models"') == [quantized]
    assert shelf.find("", scope='topic:"Tangent kernel, feature learning"') == [kernel]
    assert shelf.find("topic:moss") == shelf.find('topic:", ("') == []
