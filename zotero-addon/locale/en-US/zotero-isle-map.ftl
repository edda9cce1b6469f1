### The map page. A browser formats only text, variables, message references and selectors.

## The page

isle-map-title = Zotero Isle
isle-map-canvas = Map of the library. Press L for a list of it, or ? for help.
isle-map-papers =
    { $count ->
        [one] { $count } paper
       *[other] { $count } papers
    }
isle-map-untitled = Untitled
isle-map-no-region = Open water
isle-map-ok = OK
isle-map-cancel = Cancel
isle-map-close = Close
isle-map-back = Back
isle-map-more = More
isle-map-filter = Filter
isle-map-filtered = { $count } listed in the library tab
isle-map-unfilter = Stop dimming the papers that the library tab does not list
isle-map-later = Later
isle-map-review = Review
isle-map-working = Working…
isle-map-show-more = Show more ({ $count } left)
isle-map-nothing-found = Nothing found.
isle-map-search = Search the map
isle-map-results = Search results
isle-map-select-all = Select all
isle-map-lasso = Lasso (Shift+drag)
isle-map-zoom-in = Zoom in
isle-map-zoom-out = Zoom out
isle-map-zoom-fit = Show the whole map
isle-map-export-png = Export as PNG
isle-map-export-svg = Export as SVG
isle-map-colour-by =
    { $by ->
        [year] Colour by year
        [collection] Colour by collection
        [added] Colour by date added
       *[region] Colour by region
    }
isle-map-nothing-to-colour = No paper here has one.
isle-map-status-predicted = Predicted
isle-map-status-placed = Placed by you
isle-map-status-unsure = Unsure
isle-map-status-new = New
isle-map-status-novel = Unlike the rest

## Progress and problems

isle-map-phase =
    { $phase ->
        [pulling] Reading your library
        [mapping] Drawing the map
        [ready] Opening the map
       *[starting] Starting
    }
isle-map-progress = { $done } of { $total }
isle-map-vectors = Reading titles and abstracts
isle-map-tagging = Writing to Zotero
isle-map-queued = Related papers will follow when the service is back.
isle-map-trouble = The map cannot be shown yet
isle-map-retry = Try again
isle-map-empty = No papers here yet
isle-map-empty-help = Papers appear on the map as you add them.
isle-map-service-gone = The map’s service has stopped. Start it again with “zotero-isle serve”.
isle-map-no-link = This record has no DOI to open.
isle-map-not-on-map = That is not on this map.

## Starting and rearranging

isle-map-start = How should your map start?
isle-map-start-topic = By topic
isle-map-start-collections = From my collections
isle-map-hint = Drag a paper to where it belongs, and related ones will follow.
isle-map-rearrange = Rearrange
isle-map-rearranging = Rearranging from your placements…
isle-map-rearrange-offer = Rearranging would use what the map has learned.
isle-map-rearrange-preview = Preview
isle-map-nothing-to-rearrange = Rearranging would change nothing.
isle-map-preview =
    { $moved ->
        [one] Preview: one paper would move. Your placements stay.
       *[other] Preview: { $moved } papers would move. Your placements stay.
    }
isle-map-preview-regions = The number of regions would go from { $before } to { $after }.
isle-map-keep = Keep
isle-map-rearrange-keep-done = Rearranged.

## Undo and redo

isle-map-undo = Undo
isle-map-redo = Redo
isle-map-undo-what = Undo { $action }
isle-map-redo-what = Redo { $action }
isle-map-undo-done =
    { $action ->
        [none] Nothing to undo.
       *[other] Undid { $action }.
    }
isle-map-redo-done =
    { $action ->
        [none] Nothing to redo.
       *[other] Redid { $action }.
    }
isle-map-action =
    { $action ->
        [place] the placement
        [answer] the placement
        [release] the release
        [rearrange] the rearrangement
        [start] the start from collections
        [move-region] the region’s move
        [rename-region] the new name
        [merge-regions] the merge
        [split-region] the split
        [make-region] the new region
       *[other] the last change
    }

## Papers

isle-map-paper = Paper
isle-map-selection = Selection
isle-map-tally = { isle-map-papers }{ $placed ->
        [0] { "" }
       *[other] , { $placed } placed by you
    }
isle-map-open = Open
isle-map-move = Move with the arrow keys
isle-map-carrying = Move with the arrow keys. Enter drops, Esc cancels.
isle-map-move-to-region = Move to region…
isle-map-which-region = Which region?
isle-map-elsewhere = Elsewhere…
isle-map-release = Release
isle-map-leave-off = Leave off the map
isle-map-show-in-library = Show in library
isle-map-tag = Tag…
isle-map-tag-name =
    { $count ->
        [one] Tag this paper with
       *[other] Tag these { $count } papers with
    }
isle-map-make-collection = Make a collection…
isle-map-collection-name = Name of the new collection
isle-map-place-done =
    { $count ->
        [one] Placed.
       *[other] { $count } papers placed.
    }
isle-map-release-done =
    { $count ->
        [one] Released.
       *[other] { $count } papers released.
    }
isle-map-followed =
    { $moved ->
        [0] No other paper moved.
        [one] One other paper moved.
       *[other] { $moved } other papers moved.
    }
isle-map-leave-off-done = Left off the map. The inbox can put it back.
isle-map-writing = Writing to Zotero…
isle-map-tag-done =
    { $count ->
        [0] They have that tag already.
        [one] One paper tagged.
       *[other] { $count } papers tagged.
    }
isle-map-make-collection-done = Collection made.

## Why here?

isle-map-why = Why here?
isle-map-why-placed = You placed it here, so it stays.
isle-map-why-pulled = It follows these papers that you placed:
isle-map-why-similar = It lies among the papers most like it. None of your placements has pulled it.
isle-map-why-alone = It is not close enough to any region.
isle-map-confidence = { $share } likely
isle-map-criteria = What counts in this region:
isle-map-nearest = Most similar
isle-map-relation =
    { $relation ->
        [author] Authors
        [topic] Topic
        [venue] Venue
        [year] Year
        [added] Date added
        [tags] Tags
        [collections] Collections
        [related] Related
        [usage] Used together
       *[other] { $relation }
    }

## Regions

isle-map-region = Region
isle-map-list = List
isle-map-adrift =
    { $count ->
        [one] One paper in open water
       *[other] { $count } papers in open water
    }
isle-map-region-gone = This region is no longer on the map.
isle-map-region-name = Name of the region
isle-map-region-name-auto = Leave empty to name it from its papers
isle-map-rename = Rename…
isle-map-merge = Merge…
isle-map-merge-into = Merge “{ $name }” into
isle-map-split = Split
isle-map-select-papers = Select its papers
isle-map-make-region = Make a region…
isle-map-region-from-collection = Make a region from a collection…
isle-map-which-collection = Which collection?
isle-map-move-region-done = Region moved.
isle-map-rename-region-done = Region renamed.
isle-map-merge-regions-done = Regions merged.
isle-map-split-region-done = Region split.
isle-map-make-region-done = Region made.

## Named maps

isle-map-map-collection = Map a collection…
isle-map-map-tag = Map a tag…
isle-map-outside = Similar papers outside this map
isle-map-outside-help = The rest of your library, closest first.
isle-map-delete-map = Delete this map…
isle-map-delete-map-help = Its placements are lost. Its papers stay in your library and on the main map.
isle-map-tag-from-map = Make its regions tags too
isle-map-delete = Delete

## Teach

isle-map-teach = Teach
isle-map-teach-question = Where does it belong?
isle-map-teach-mark = Drag me
isle-map-teach-help = Or drag the ringed dot.
isle-map-teach-done = There is no paper left to ask about.
isle-map-skip = Skip

## Inbox

isle-map-inbox = Inbox
isle-map-inbox-count = { $count ->
        [0] Inbox
       *[other] Inbox, { $count } waiting
    }
isle-map-inbox-empty = Nothing is waiting. New papers, and those that the map is unsure of, appear here.
isle-map-review-novel = Unlike anything in your library
isle-map-review-doubt = The map is unsure of this one
isle-map-inbox-rest = { $count } more will come up as you answer these.
isle-map-accept = Accept where it is
isle-map-accept-all = Accept all { $count }
isle-map-accept-done =
    { $count ->
        [one] Accepted.
       *[other] { $count } papers accepted.
    }
isle-map-dismiss = Dismiss
isle-map-dismiss-all = Dismiss all
isle-map-dismiss-done =
    { $count ->
        [one] Dismissed.
       *[other] { $count } papers dismissed.
    }
isle-map-closest-first = Closest first
isle-map-novel-group = { $count } new papers belong together but fit no region.
isle-map-show-them = Show them
isle-map-left-off = Left off the map
isle-map-put-back = Put back
isle-map-put-back-done = Back on the map.

## Writing to Zotero

isle-map-questions = Questions for you
isle-map-question =
    { $kind ->
        [first-write] Your regions can become tags in Zotero.
       *[other] A question is waiting for you.
    }
isle-map-no-questions = No question is waiting.
isle-map-history = Written to Zotero
isle-map-history-empty = Nothing has been written to Zotero.
isle-map-undone = Undone
isle-map-undo-batch-done =
    { $count ->
        [0] Nothing was left to undo.
        [one] One change undone.
       *[other] { $count } changes undone.
    }
isle-map-take-over = Tag from this computer…
isle-map-take-over-title = Tag from this computer
isle-map-take-over-help = From now on this computer writes the regions’ tags. The other one stops when it next syncs.
isle-map-take-over-done = Tags are now written from this computer.
isle-map-computers = Computers
isle-map-computers-help = Your map travels between computers in a note. Only one of them writes tags.
isle-map-this-computer = This computer
isle-map-writes-tags = Writes tags
isle-map-retire = Retire
isle-map-retire-title = Retire “{ $name }”?
isle-map-retire-help = Its note goes to the trash. What you placed on it stays on the map.
isle-map-retire-done = Its note is on its way to the trash.

## Used together

isle-map-used = Used together
isle-map-used-off = Zotero Isle can notice which papers you read together. What it records stays on this computer.
isle-map-used-turn-on = Turn on
isle-map-used-links =
    { $state ->
        [none] No links yet. They appear as you read and annotate in Zotero.
        [none-selected] The selection has no links.
        [selected] The links of the selection.
       *[all] Strongest first. Select a paper to see only its links.
    }
isle-map-used-all = Show all links
isle-map-used-kind =
    { $kind ->
        [consulted] Consulted while you worked on the first
        [informed] Worked on while you consulted the first
       *[common] Used for the same task
    }
isle-map-used-confirmed = confirmed
isle-map-used-confirm = Confirm
isle-map-used-reject = Not linked
isle-map-relate = Make Related
isle-map-related = Related
isle-map-relate-done = They are now Related in Zotero.

## Papers that lack a tag

isle-map-find-lacking = Find papers that lack a tag…
isle-map-lacking = Probably missing from
isle-map-which-label = Which tag or collection?
isle-map-kind =
    { $kind ->
        [collection] Collection
       *[tag] Tag
    }
isle-map-nothing-predictable = None of your tags or collections has enough papers to learn from yet.
isle-map-not-predictable = This one cannot be told from a record, or has too few papers to learn from.
isle-map-none-lacking = No other paper seems to belong here.
isle-map-sure = Sure · { $share }
isle-map-add = Add
isle-map-add-sure =
    { $count ->
        [one] Add the sure one
       *[other] Add the { $count } sure ones
    }
isle-map-added =
    { $count ->
        [one] One paper added.
       *[other] { $count } papers added.
    }
isle-map-reject = No
isle-map-auto-apply = Add sure papers without asking

## Help

isle-map-help = Help and shortcuts
isle-map-help-marks = On the map
isle-map-help-pointer = Pointer
isle-map-help-keyboard = Keyboard
isle-map-help-predicted = The map put it there, and may move it.
isle-map-help-placed = It stays until you release it.
isle-map-help-unsure = It may belong elsewhere, so it gets no tag.
isle-map-help-new = It has arrived, and is in the inbox.
isle-map-help-novel = New, and in no region.
isle-map-input-drag = Drag a dot
isle-map-help-drag = Place it, or the whole selection. In a crowd, rest on it first.
isle-map-input-island = Drag a name
isle-map-help-island = Move the island.
isle-map-input-lasso = Shift+drag
isle-map-help-lasso = Select with a lasso.
isle-map-input-double-click = Double-click
isle-map-help-double-click = Open a paper, or zoom in.
isle-map-input-right-click = Right-click
isle-map-help-right-click = Everything else.
isle-map-input-view = +  −  0
isle-map-help-view = Zoom in, zoom out, show it all.
isle-map-input-arrows = Arrow keys
isle-map-help-arrows = Pan, or step from the selected paper to the next.
isle-map-input-enter = Enter
isle-map-help-enter = Select the paper in the middle; again to open it.
isle-map-input-move = M
isle-map-help-move = Pick up the selection. Arrows move it, Enter drops it.
isle-map-input-undo = Ctrl+Z
isle-map-help-undo = Undo; with Shift, redo. ⌘ on a Mac.
isle-map-input-search = /
isle-map-help-search = Search.
isle-map-input-panels = T  I  L
isle-map-help-panels = Teach, inbox, list.
isle-map-input-escape = Esc
isle-map-help-escape = Cancel, close or deselect.
