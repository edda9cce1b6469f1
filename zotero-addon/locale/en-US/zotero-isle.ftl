## The tab, the menus and the column

isle-tab = Library Map
isle-column = Region
isle-save = Save the Map
isle-menu-open =
    .label = Library Map
isle-menu-new-task =
    .label = Start a New Reading Task
isle-menu-show =
    .label = Show on Map
isle-menu-map-collection =
    .label = Map This Collection
isle-menu-map-search =
    .label = Map This Saved Search
isle-menu-map-tag =
    .label = Map This Tag
isle-menu-lacking-collection =
    .label = Find Papers That Belong Here
isle-menu-lacking-tag =
    .label = Find Papers That Lack This Tag

## What is wrong, and its fix

isle-local-api-off = The map reads your library through Zotero’s local API, which is off. Switching it on lets programs on this computer read your library; nothing leaves the computer.
isle-not-installed = The zotero-isle program was not found on this computer. Run “zotero-isle install”, or say where the program is. Until then, drags are kept but no papers follow.
isle-wrong-path = There is no zotero-isle program at { $path }. Correct the path, or clear it.
isle-wrong-program = The program that was started is not zotero-isle. Correct its path, or clear it.
isle-no-port = Zotero’s local server is not running, most likely because another Zotero has its port. Quit that one, and restart this one.
isle-stopped = The map’s service stopped ({ $reason }). Your placements are safe.
isle-other-version = The add-on is version { $addon } and the program { $service }. Run “zotero-isle install” and restart Zotero.
isle-no-service = This needs the map’s service, which is not running.
isle-not-ready = The map’s service is starting: try again in a moment.
isle-read-only = You may not change { $name }. Ask the group’s owner for the right to edit it.
isle-drags-unread = The waiting drags could not be read. Their file is kept as { $aside }.
isle-fix-local-api = Switch It On
isle-fix-restart = Start It Again
isle-fix-settings = Open Settings

## The item pane

isle-section =
    .label = Map
isle-section-sidenav =
    .tooltiptext = Map
isle-show-on-map = Show on the map
isle-open-map = Open the map
isle-no-map = This library has no map yet
isle-not-on-map = Not on the map
isle-open-water = Open water
isle-untitled = Untitled
isle-status-predicted = Predicted
isle-status-placed = Placed by you
isle-status-unsure = A guess
isle-status-new = New
isle-status-novel = Unlike anything in the library
isle-part-suggestions = Suggestions
isle-part-nearest = Nearest papers
isle-part-concepts = Concepts
isle-part-used-with = Used together
isle-suggestion = { $percent }% · { $reason }
isle-accept-tag = Add the tag “{ $name }”
isle-accept-collection = Add to the collection “{ $name }”
isle-auto-apply = Apply “{ $name }” to papers whenever it is sure
isle-reject = Never suggest “{ $name }” for this paper
isle-concept-known = Add the tag “{ $name }”, a concept of your library
isle-concept-new = Add the tag “{ $name }”, a phrase that is new to your library
isle-link =
    { $kind ->
        [consulted] { $percent }% · Consulted while you worked on this
        [informed] { $percent }% · Worked on while you consulted this
       *[common] { $percent }% · Served the same task
    }
isle-link-confirm = These belong together
isle-link-reject = These do not belong together
isle-link-relate = Make them Related items

## Preferences

isle-pref-library = Library:
isle-pref-unmapped = Open this group’s map first.
isle-pref-tags = Tags
isle-pref-group-writes =
    .label = Write the map’s note and tags to this group
isle-pref-tagging =
    .label = Tag each paper with its region
isle-pref-prefix = Prefix:
isle-pref-take-over =
    .label = Tag From This Computer
isle-pref-clean =
    .label = Remove the Map’s Tags and Note…
isle-pref-method = Method
isle-pref-method-isle =
    .label = Default (more accurate)
isle-pref-method-paper =
    .label = ISLE as published
isle-pref-usage = Used Together
isle-pref-usage-on =
    .label = Learn which papers I use together
isle-pref-usage-hint = Records which paper or note is open and for how long. The record stays on this computer.
isle-pref-forget =
    .label = Forget What Was Recorded…
isle-pref-computer = This Computer
isle-pref-program = Program:
isle-pref-choose =
    .label = Choose…
isle-pref-restart =
    .label = Restart
isle-pref-shortcut = Show the map:
isle-choose-program = Choose the zotero-isle Program
isle-took-over = Tags are now written from this computer.
isle-clean-nothing = The map has written nothing to this library.
isle-clean-confirm =
    Remove { $tags ->
        [one] one region tag
       *[other] { $tags } region tags
    } and move { $notes ->
        [one] one note
       *[other] { $notes } notes
    } to the trash? Your map is kept on this computer.
isle-clean-auto-applied = Also remove what your rules applied ({ $count })
isle-cleaned = The map’s tags and note are removed.
isle-forget-confirm = Forget which papers you have used together? This cannot be undone.
isle-forgotten = The record of use is forgotten.
