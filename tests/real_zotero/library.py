"""Scripts that fill and read a whole library from inside Zotero."""

LOAD = """
const libraryID = args.libraryID ?? Zotero.Libraries.userLibraryID;
const save = async (object, { version, key, ...json }) => {
  object.libraryID = libraryID;
  if (key) {
    object.key = key;
    await object.loadPrimaryData();
  }
  object.fromJSON(json);
  await object.save({ skipSelect: true, skipDateModifiedUpdate: Boolean(json.dateModified) });
  return object.key;
};
return Zotero.DB.executeTransaction(async () => {
  for (const json of args.collections) await save(new Zotero.Collection(), json);
  const keys = [];
  for (const json of args.items) keys.push(await save(new Zotero.Item(json.itemType), json));
  return keys;
});
"""

ADD_GROUP = """
if (!Zotero.Users.getCurrentUserID()) {
  await Zotero.Users.setCurrentUserID(1);
  await Zotero.Users.setCurrentUsername("tests");
  await Zotero.Users.setName(1, "tests");
}
const group = new Zotero.Group({
  groupID: args.id, name: args.name, description: "", version: 1,
  editable: true, filesEditable: true,
});
await group.saveTx();
return group.libraryID;
"""

DUMP = """
const libraryID = args.libraryID ?? Zotero.Libraries.userLibraryID;
const byKey = (objects) => Object.fromEntries(objects.map((object) => {
  const { version, ...json } = object.toJSON();
  return [object.key, json];
}));
return {
  items: byKey(await Zotero.Items.getAll(libraryID, false, true)),
  collections: byKey(Zotero.Collections.getByLibrary(libraryID, true, true)),
};
"""


def parents_first(collections):
    parent_of = {each["key"]: each.get("parentCollection") for each in collections}

    def depth(key):
        return 1 + depth(parent_of.get(key)) if key else 0

    return sorted(collections, key=lambda each: depth(each["key"]))


def without_envelopes(objects):
    return [each.get("data", each) for each in objects]
