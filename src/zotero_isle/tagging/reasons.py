"""Why a label is suggested, in a sentence."""

from collections.abc import Set

import numpy as np

from zotero_isle.graph.relations import Relations

NEAREST = 10
MOST_COMPARED = 300


def reason(relations: Relations, row: int, members: Set[str]) -> str:
    """How many similar papers have the label, and what this one shares with the closest of them."""
    lists, papers = relations.neighbour_lists, relations.papers
    near = lists.rows[row][lists.similarity[row] > 0][:NEAREST].tolist()
    holders = [other for other in near if papers[other].key in members]
    if holders:
        closest = holders[0]
    else:
        rows = np.array(sorted(relations.row[key] for key in members)[-MOST_COMPARED:])
        closest = int(rows[relations.mixed.between(np.array([row]), rows).argmax()])
    common = [value for name, value in relations.shared(row, closest) if name != "year"][:3]
    text = f"Like “{papers[closest].title or papers[closest].key}”"
    text += f" ({', '.join(common)})" if common else ""
    if len(holders) > 1:
        text += f" and {len(holders) - 1} more of its {len(near)} nearest papers"
    return text
