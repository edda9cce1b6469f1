"""Words that scholarly titles use whatever their subject, so that no name is made of them.

The entropy test finds a library's own generic terms, but only where there are abstracts.
"""

from zotero_isle.graph.terms import term

_WORDS = """
    approach article aspects based case chapter comments contribution edition essay example
    introduction issue overview paper part perspective preliminary proceedings reflections remarks
    reply report result revisited session study task vol volume
    new novel two three four five better towards improving exploring rethinking revisiting
    ansätze anmerkungen aspekte band beispiel beitrag beiträge bemerkungen einführung neue neuen
    neuer studie studien teil überlegungen untersuchung untersuchungen versuch
    approche cas essai étude nouvelle nouveau tome
    aproximación caso estudio nueva nuevo estudo saggio studi
    دراسة بحث حالة نموذجا أنموذجا أثر دور تحليلية ميدانية تطبيقية مقارنة ضوء مدخل جزء
    исследование вопросу опыт примере том
"""
FILLER = frozenset(map(term, _WORDS.split()))
