"""What two papers have in common, in words."""

from zotero_isle.graph.attributes import Context
from zotero_isle.graph.conventions import author_id
from zotero_isle.graph.terms import is_content, term, tokens
from zotero_isle.library.paper import Paper

_MOST_TERMS = 4


def shared(paper: Paper, other: Paper, context: Context) -> list[tuple[str, str]]:
    """Pairs of a relation's name for users and a value."""
    authors = set(map(author_id, other.creators))
    tags = {tag.name.casefold() for tag in other.tags}
    venue = context.conventions.venue(paper)
    filed = [key for key in paper.collections if key in other.collections]
    used = (paper.key, other.key) in context.links or (other.key, paper.key) in context.links
    found = {
        "author": [each.family for each in paper.creators if author_id(each) in authors],
        "topic": _shared_words(paper, other, context),
        "venue": [paper.venue] if venue and venue == context.conventions.venue(other) else [],
        "year": [str(paper.year)] if paper.year and paper.year == other.year else [],
        "tags": [tag.name for tag in paper.tags if tag.name.casefold() in tags],
        "collections": [context.collections[k].name for k in filed if k in context.collections],
        "related": [other.title]
        if other.key in paper.related or paper.key in other.related
        else [],
        "usage": [other.title] if used else [],
    }
    return [(name, value) for name, values in found.items() for value in dict.fromkeys(values)]


def _shared_words(paper: Paper, other: Paper, context: Context) -> list[str]:
    """Those in a title come first, then those that are repeated most."""
    conventions = context.conventions

    def weighed(each: Paper) -> dict[str, tuple[str, int]]:
        words: dict[str, tuple[str, int]] = {}
        for text, weight in ((each.title, 3), (conventions.abstract(each), 1)):
            for word in tokens(text):
                if is_content(word, conventions.stop_words):
                    written, total = words.get(term(word), (word, 0))
                    words[term(word)] = (written, total + weight)
        return words

    ours, theirs = weighed(paper), weighed(other)
    strength = {key: ours[key][1] * theirs[key][1] for key in ours if key in theirs}
    best = sorted(strength, key=lambda key: -strength[key])[:_MOST_TERMS]
    return [ours[key][0] for key in best if strength[key] > 1]
