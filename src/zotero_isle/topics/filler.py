"""Words that scholarly titles use whatever their subject, so that no name is made of them.

The entropy test finds a library's own generic terms, but only where there are abstracts.
"""

from zotero_isle.graph.terms import is_unspaced, term

_WORDS = """
    approach article aspects based case chapter comments contribution edition ep episode essay
    example introduction issue overview paper part perspective preliminary proceedings reflections
    remarks reply report result rise say session step story study task vol volume
    discussion version new novel two three four five better
    exploring improving rethinking revisited revisiting
    ansätze anmerkungen aspekte band beispiel beitrag beiträge bemerkungen einführung neue neuen
    neuer studie studien teil überlegungen untersuchung untersuchungen versuch
    approche cas essai étude nouvelle nouveau tome
    aproximación caso estudio nueva nuevo estudo saggio studi
    دراسة بحث حالة نموذجا أنموذجا أثر دور تحليلية ميدانية تطبيقية مقارنة ضوء مدخل جزء سنة
    исследование вопросу опыт примере том
    应用 應用 构建 建構 方法 问题 問題 分析 思考 实现 實作 研發 影响 影響 现状 視角 视角 考察 启示
"""
FILLER = frozenset(map(term, _WORDS.split()))
UNSPACED_FILLER = [tuple(word) for word in _WORDS.split() if is_unspaced(word)]
