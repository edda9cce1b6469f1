"""Words that scholarly titles use whatever their subject, so that no name is made of them.

The entropy test finds a library's own generic terms, but only where there are abstracts.
"""

from functools import lru_cache

from zotero_isle.graph.terms import is_unspaced
from zotero_isle.topics.words import terms_of

_WORDS = """
    approach article aspects based case chapter comments contribution edition ep episode essay
    example introduction issue overview paper part perspective preliminary proceedings reflections
    remarks reply report result rise say session step story study task vol volume
    discussion version new novel two three four five better
    exploring improving rethinking revisited revisiting
    ansätze anmerkungen aspekte band beispiel beitrag beiträge bemerkungen einführung neue neuen
    neuer studie studien teil überlegungen untersuchung untersuchungen versuch
    auflage ausgabe berücksichtigung bd geburtstag herausgeber herausgegeben hg hrsg jahrhundert
    kapitel buch themen jahre überblick einstieg
    approche cas essai étude nouvelle nouveau tome
    aproximación caso estudio nueva nuevo estudo saggio studi
    دراسة بحث حالة نموذجا أنموذجا أثر دور تحليلية ميدانية تطبيقية مقارنة ضوء مدخل جزء سنة
    كتاب رسالة سلسلة مجلد طبعة مطبوع تحقيق
    исследование вопросу опыт примере том
    应用 應用 构建 建構 方法 问题 問題 分析 思考 实现 實作 研發 影响 影響 现状 視角 视角 考察 启示
    进展 進展 综述 綜述 特征 特徵 特点 特點 特色 试验 試驗 探索 对策 對策 作用 意义 意義 比较 比較
"""
UNSPACED_FILLER = [tuple(word) for word in _WORDS.split() if is_unspaced(word)]


@lru_cache(maxsize=8)
def filler(stop: frozenset[str]) -> frozenset[str]:
    """The terms of the other words, in a library with these function words."""
    return frozenset(terms_of(" ".join(w for w in _WORDS.split() if not is_unspaced(w)), stop))
