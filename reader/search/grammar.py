"""The words that hold a sentence together, and name no subject.

A change here must raise `array_file.FORMAT` in `discover`.
"""

_LISTED = """
    a about above across after again against al all almost along already also although always am
    among an and another any are around as at be because been before being below between beyond both
    but by can cannot could despite did do does doing done due during each eg either enough
    especially et etc even ever every for from further furthermore had has have having he hence her
    here his how however ie if in instead into is it its itself just least less many may me might
    more moreover most much must my namely neither no nor not now of off often on once only onto or
    other others otherwise our ours out over own per rather same several she should since so some
    still such than that the their them themselves then there thereby therefore these they this
    those though through throughout thus to together too toward towards under unlike until up upon
    us very via vs was we well were what when where whereas whether which while who whom whose why
    will with within without would yet you your
    的 了 和 与 及 或 在 是 我 们 这 该 其 之 也 都 而 但 将 把 被 于 以 从 为 个 种 一
    の に は を が と で も た て し る す
"""
_AUXILIARIES = "is are was were has have had do does did can could would will should must"
GRAMMAR = frozenset(_LISTED.split())
AUXILIARIES = frozenset(_AUXILIARIES.split())
