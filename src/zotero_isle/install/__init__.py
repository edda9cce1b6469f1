"""Finding Zotero, and packing and installing the add-on."""
