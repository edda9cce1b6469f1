// Packing the add-on appends this computer's own values for the first two.
pref("extensions.zotero-isle.service", "");
pref("extensions.zotero-isle.home", "");
pref("extensions.zotero-isle.shortcut", "M");
pref("extensions.zotero-isle.welcomed", false);
pref("extensions.zotero-isle.tabOpen", false);
pref("extensions.zotero-isle.mappedGroups", "");
