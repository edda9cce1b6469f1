"""Reading and writing through Zotero's API."""
