"""What a user does in a real Zotero, under the names of the double's `Library`."""

_ITEM = "const get = (key) => Zotero.Items.getByLibraryAndKey(1, key); const item = get(args.key);"
_COLLECTION = "const collection = Zotero.Collections.getByLibraryAndKey(1, args.key);"


class RealUser:
    def __init__(self, zotero):
        self._zotero = zotero

    def _on_item(self, key, script, **args):
        return self._zotero.js(_ITEM + script, key=key, **args)

    def empty(self):
        self._zotero.js("""
            await Zotero.Items.erase(await Zotero.Items.getAll(1, true, true, true));
            for (const top of Zotero.Collections.getByLibrary(1, false, true)) await top.eraseTx();
            for (const each of await Zotero.Searches.getAll(1)) await each.eraseTx();
        """)

    def add(self, items=(), collections=()):
        return self._zotero.load(items, collections)

    def add_search(self, name, title_contains):
        script = """
            const search = new Zotero.Search({ name: args.name });
            search.addCondition("title", "contains", args.word);
            await search.saveTx({ skipSelect: true });
            return search.key;
        """
        return self._zotero.js(script, name=name, word=title_contains)

    def item(self, key):
        return self._on_item(key, "return item ? item.toJSON() : null")

    def tags(self, key):
        return sorted(tag["tag"] for tag in self.item(key)["tags"])

    def dump(self):
        return self._zotero.dump()

    def edit(self, key, **fields):
        script = """
            const { note, collections, ...rest } = args.fields;
            if (note) item.setNote(note);
            if (collections) item.setCollections(collections);
            for (const [name, value] of Object.entries(rest)) item.setField(name, value);
            await item.saveTx({ skipDateModifiedUpdate: Boolean(collections) });
        """
        self._on_item(key, script, fields=fields)

    def add_tag(self, key, name, automatic=False):
        script = "item.addTag(args.name, args.type); await item.saveTx()"
        self._on_item(key, script, name=name, type=int(automatic))

    def remove_tag(self, key, name):
        self._on_item(key, "item.removeTag(args.name); await item.saveTx()", name=name)

    def rename_tag(self, old, new):
        self._zotero.js("await Zotero.Tags.rename(1, args.old, args.new)", old=old, new=new)

    def delete_automatic_tags(self):
        self._zotero.js("await Zotero.Tags.removeAutomaticFromLibrary(1)")

    def trash(self, key):
        self._on_item(key, "await Zotero.Items.trashTx([item.id])")

    def restore(self, key):
        self._on_item(key, "item.deleted = false; await item.saveTx()")

    def erase(self, key):
        self._on_item(key, "await item.eraseTx()")

    def merge(self, survivor, loser):
        self._on_item(survivor, "await Zotero.Items.merge(item, [get(args.loser)])", loser=loser)

    def edit_collection(self, key, **fields):
        script = "Object.assign(collection, args.fields); await collection.saveTx()"
        self._zotero.js(_COLLECTION + script, key=key, fields=fields)

    def erase_collection(self, key):
        self._zotero.js(_COLLECTION + "await collection.eraseTx()", key=key)
