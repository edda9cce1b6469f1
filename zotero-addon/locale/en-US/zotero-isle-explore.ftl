## Topics

isle-explore-topics = Topics
isle-explore-topics-hint = Choose a topic to see its papers on the map.
isle-explore-no-topics = There are too few related papers for topics yet.
isle-explore-topic = Topic
isle-explore-papers = Papers
isle-explore-also = Also belong here
isle-explore-select =
    { $count ->
        [one] Select the paper
       *[other] Select { $count } papers
    }
isle-explore-straddlers = Between topics
isle-explore-no-straddlers = No paper belongs to two topics.

## Generic terms

isle-explore-generic = Generic terms
isle-explore-generic-hint = These say little in this library, so they are kept out of names and concepts.
isle-explore-generic-none = There are too few abstracts to tell which terms say little in this library. You can mark some yourself, to keep them out of names and concepts.
isle-explore-generic-add = Mark a term…
isle-explore-generic-which = Which term is generic?
isle-explore-generic-marked = Marked by you
isle-explore-generic-marked-hint = Choose one to unmark it.
isle-explore-generic-rescued = Rescued by you
isle-explore-generic-rescued-hint = Choose one to take that back.
isle-explore-generic-found = Found
isle-explore-generic-found-hint = Choose one to rescue it.
isle-explore-mark-title = Is “{ $term }” generic?
isle-explore-mark-text = It will be kept out of names and concepts. You can undo this under Generic terms.
isle-explore-mark-confirm = Mark as generic

## Bridges

isle-explore-bridge = Bridge
isle-explore-find-bridge = Find a bridge…
isle-explore-bridge-from = Bridge from here…
isle-explore-bridge-between = Bridge these two
isle-explore-bridge-hint = Choose two papers, regions or terms to see how your library connects them.
isle-explore-source = From
isle-explore-target = To
isle-explore-end-placeholder = A term, title, author or tag
isle-explore-use-region = Region…
isle-explore-use-selection = Selection
isle-explore-choose-region = Which region?
isle-explore-select-first = Select one or more papers on the map first.
isle-explore-selected-papers = { $count } selected papers
isle-explore-connect = Connect
isle-explore-unconnected = Your library has no real connection between these: no chain of papers that share terms, authors or tags leads from one to the other.
isle-explore-tenuous = This connection is weak: at one point it hangs on a word or two.
isle-explore-coarser = Coarser
isle-explore-finer = Finer
isle-explore-via = Through…
isle-explore-not-via = Through { $name } ×
isle-explore-choose-via = Through which topic or region?
isle-explore-favour = Favour
isle-explore-phrases = Phrases
isle-explore-tags = Tags
isle-explore-authors = Authors
isle-explore-abstract = Abstract
isle-explore-path = Paper by paper
isle-explore-save-collection = Save as collection…
isle-explore-save-note = Save as note
isle-explore-collection-name = Name of the collection
isle-explore-saved-collection = Saved as the collection “{ $name }”.
isle-explore-saved-note = Saved as the note “{ $name }”.
