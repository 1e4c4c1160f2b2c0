"""The one name by which references call a well-known venue, however their sources worded it."""

import re
from functools import lru_cache

from reader.formats.fields.venue_names import OTHER_ACRONYMS
from reader.formats.fields.venues import read_label, well_known_venue
from reader.records.export_options import VenueNames
from reader.records.paper import Record

_ON = "International Conference on"
_CHAPTER = "Chapter of the Association for Computational Linguistics"
FULL_NAMES = {
    "ICML": f"{_ON} Machine Learning",
    "NeurIPS": "Advances in Neural Information Processing Systems",
    "ICLR": f"{_ON} Learning Representations",
    "AISTATS": f"{_ON} Artificial Intelligence and Statistics",
    "COLT": "Conference on Learning Theory",
    "UAI": "Conference on Uncertainty in Artificial Intelligence",
    "ALT": f"{_ON} Algorithmic Learning Theory",
    "CoRL": "Conference on Robot Learning",
    "MIDL": "Medical Imaging with Deep Learning",
    "ACML": "Asian Conference on Machine Learning",
    # Without their sponsors, which have changed over the years.
    "CVPR": "Conference on Computer Vision and Pattern Recognition",
    "ICCV": f"{_ON} Computer Vision",
    "ECCV": "European Conference on Computer Vision",
    "WACV": "Winter Conference on Applications of Computer Vision",
    "AAAI": "AAAI Conference on Artificial Intelligence",
    "IJCAI": "International Joint Conference on Artificial Intelligence",
    "NAACL": f"Conference of the North American {_CHAPTER}",
    "EACL": f"Conference of the European {_CHAPTER}",
    "ACL": "Annual Meeting of the Association for Computational Linguistics",
    "EMNLP": "Conference on Empirical Methods in Natural Language Processing",
    "KDD": "ACM SIGKDD Conference on Knowledge Discovery and Data Mining",
    "SIGIR": "ACM SIGIR Conference on Research and Development in Information Retrieval",
    "ICRA": f"IEEE {_ON} Robotics and Automation",
    "IROS": f"IEEE/RSJ {_ON} Intelligent Robots and Systems",
    "ICASSP": f"IEEE {_ON} Acoustics, Speech and Signal Processing",
    "MICCAI": "Medical Image Computing and Computer-Assisted Intervention",
    "COLM": "Conference on Language Modeling",
    "COLING": f"{_ON} Computational Linguistics",
    "CoNLL": "Conference on Computational Natural Language Learning",
    "WWW": "The Web Conference",
    "WSDM": f"ACM {_ON} Web Search and Data Mining",
    "CIKM": f"ACM {_ON} Information and Knowledge Management",
    "RecSys": "ACM Conference on Recommender Systems",
    "ICDM": f"IEEE {_ON} Data Mining",
    "ICDE": f"IEEE {_ON} Data Engineering",
    "ACM MM": f"ACM {_ON} Multimedia",
    "MLSys": "Conference on Machine Learning and Systems",
    "AutoML": f"{_ON} Automated Machine Learning",
    "RSS": "Robotics: Science and Systems",
    "SIGGRAPH Asia": "ACM SIGGRAPH Asia",
    "SIGGRAPH": "ACM SIGGRAPH",
    "INTERSPEECH": "Annual Conference of the International Speech Communication Association",
    "BMVC": "British Machine Vision Conference",
    "ACCV": "Asian Conference on Computer Vision",
    "3DV": f"{_ON} 3D Vision",
    "ECAI": "European Conference on Artificial Intelligence",
    "AAMAS": f"{_ON} Autonomous Agents and Multiagent Systems",
    "VLDB": f"{_ON} Very Large Data Bases",
    "SIGMOD": f"ACM SIGMOD {_ON} Management of Data",
    "INFOCOM": "IEEE Conference on Computer Communications",
    "SIGCOMM": "ACM SIGCOMM Conference",
    "MobiCom": f"Annual {_ON} Mobile Computing and Networking",
    "NSDI": "USENIX Symposium on Networked Systems Design and Implementation",
    "OSDI": "USENIX Symposium on Operating Systems Design and Implementation",
    "SOSP": "ACM Symposium on Operating Systems Principles",
    "EuroSys": "European Conference on Computer Systems",
    "ASPLOS": f"{_ON} Architectural Support for Programming Languages and Operating Systems",
    "CCS": "ACM SIGSAC Conference on Computer and Communications Security",
    "NDSS": "Network and Distributed System Security Symposium",
    "USENIX Security": "USENIX Security Symposium",
    "ICSE": f"IEEE/ACM {_ON} Software Engineering",
    "STOC": "ACM Symposium on Theory of Computing",
    "FOCS": "IEEE Symposium on Foundations of Computer Science",
    "JMLR": "Journal of Machine Learning Research",
    "TMLR": "Transactions on Machine Learning Research",
    "DMLR": "Journal of Data-centric Machine Learning Research",
    "TPAMI": "IEEE Transactions on Pattern Analysis and Machine Intelligence",
    "TACL": "Transactions of the Association for Computational Linguistics",
    "JAIR": "Journal of Artificial Intelligence Research",
    "IJCV": "International Journal of Computer Vision",
    "IJRR": "International Journal of Robotics Research",
    "TNNLS": "IEEE Transactions on Neural Networks and Learning Systems",
    "TKDE": "IEEE Transactions on Knowledge and Data Engineering",
    "TPDS": "IEEE Transactions on Parallel and Distributed Systems",
    "TIFS": "IEEE Transactions on Information Forensics and Security",
    "TIP": "IEEE Transactions on Image Processing",
    "TOG": "ACM Transactions on Graphics",
    "T-RO": "IEEE Transactions on Robotics",
    "RA-L": "IEEE Robotics and Automation Letters",
}
_PARTS_OF = {"MLOSS": "JMLR"}  # its papers are in the journal's own volumes
# Words that some editions have in their names.
_ALSO = {
    "ACL": "joint natural language processing ijcnlp",
    "EMNLP": "joint ijcnlp",
    "NAACL": "human language technologies hlt nations americas",
    "COLT": "computational",
    "NeurIPS": "from",
    "SOSP": "sigops",
    "WWW": "world wide",
    "COLM": "modelling",
    "AAMAS": "multi agent",
    "VLDB": "databases",
    "SIGGRAPH": "computer graphics interactive techniques",
}
_MINOR = frozenset(["the", "of", "on", "in", "and", "for", "with", "ieee", "cvf", "acm", "rsj"])
_WORD = re.compile(r"3dv?|[^\W\d_]+|\d+(?:st|nd|rd|th)?")
_OF_AN_EDITION = re.compile(
    r"\d+(?:st|nd|rd|th)?|[ivxl]+|proc(?:eedings)?|conf(?:erence)?|int(?:l|ernational)?|annu(?:al)?"
    r"|vol(?:ume)?|part|long|short|papers?|main|track|computer|comput|soc(?:iety)?|pmlr|usenix"
    r"|oral|poster|spotlight|first|second|third|(?:four|fif|six|seven|eigh|nine?|ten|eleven|twelf"
    r"|thir|twen|for)(?:th|t?h|teenth|ty|tieth)"
)
_BESIDE_IT = re.compile(
    r"workshop|findings|companion|adjunct|(?<!main )(?<!conference )track|demo|student|industr"
    r"|tutorial|dataset|benchmark|position|abstract|doctoral|challenge|competition|shared task"
    r"|co-?located|satellite|conjunction|supplement|blog|tiny|posters|talks|courses|late.breaking"
    r"|submi[st]|withdr|reject|under.review|@"
)
_DATE = (
    r"(?<=\D\b\d{4})[,.]|\[|, (?:\d\d?\b|(?:jan|febr)uary|march|april|may|ju(?:ne|ly)|august"
    r"|(?:septem|octo|novem|decem)ber)"
)


def venue_name(record: Record, names: VenueNames) -> str:
    """What a reference calls the proceedings or journal. A name that the user typed is full."""
    stated = record.container or record.venue
    if names == "original" or (
        names == "full" and "container" in record.edited and record.container
    ):
        return stated
    short = venue_called(stated)
    return (FULL_NAMES[short] if names == "full" else short) if short else stated


@lru_cache(maxsize=4096)
def venue_called(name: str) -> str:
    """The well-known venue, if a name adds nothing to it but an edition with its dates and place.

    A wrong name in a reference is worse than an uneven one, so any other word means no.
    """
    if name in FULL_NAMES or name in _PARTS_OF:
        return _PARTS_OF.get(name, name)
    text = name.lower().replace("workshop/winter", "winter")
    if len(text) > 400 or _BESIDE_IT.search(text):
        return ""
    known = well_known_venue(name)
    if known in FULL_NAMES and read_label(name).venue:
        return known
    venues = sorted(FULL_NAMES, key=lambda short: short != known)
    return next((short for short in venues if _is_edition(text, short, short == known)), "")


def _is_edition(text: str, short: str, is_known: bool) -> bool:
    acronyms = [short.lower(), *(other for other, it in OTHER_ACRONYMS.items() if it == short)]
    own = _WORD.findall(FULL_NAMES[short].lower())
    if not is_known and own[-1][:3] not in text and acronyms[0] not in text:
        return False
    dated = re.search(rf"\b(?:{'|'.join(acronyms)})(?:[-/ ]\w+)? ?['’]?\d\d", text)
    words = _WORD.findall(re.split(_DATE, text[: dated.start()] if dated else text)[0])
    if dated and not set(words).intersection(own) - _MINOR:  # "ICML 2024 AI for Science"
        words += _WORD.findall(text[dated.end() :].lstrip("0123456789, ").partition(",")[0])

    def abbreviates(word: str, whole: str) -> bool:
        return whole == word or (whole.startswith(word) and (len(word) > 2 or word == "j"))

    is_whole = all(any(abbreviates(word, w) for word in words) for w in own if w not in _MINOR)
    allowed = [*own, *_MINOR, *_WORD.findall(" ".join(acronyms)), *_ALSO.get(short, "").split()]
    return bool(is_known or dated or is_whole) and all(
        _OF_AN_EDITION.fullmatch(word) or any(abbreviates(word, each) for each in allowed)
        for word in words
    )
