"""What the add-on's writer promises beyond the contract of all writers."""

import pytest
import requests

from tests.contract.real_user import RealUser
from tests.contract.writer_contract import OURS, article
from tests.real_zotero import RealZotero, addon
from zotero_isle.errors import IsleError
from zotero_isle.library.paper import Tag
from zotero_isle.zotero.operations import ChangeTags, Outcome, SetNote

ITEM = "const item = Zotero.Items.getByLibraryAndKey(1, args.key);"


@pytest.fixture(scope="module")
def zotero(tmp_path_factory):
    prefs = addon.NO_SERVICE | addon.NO_TAB
    with RealZotero(tmp_path_factory.mktemp("zotero"), prefs=prefs) as zotero:
        addon.install(zotero)
        yield zotero


@pytest.fixture
def user(zotero):
    user = RealUser(zotero)
    user.empty()
    return user


@pytest.fixture
def writer(zotero, user):
    return addon.AddonWriter(zotero)


@pytest.fixture
def key(user):
    return user.add([article()])[0]


def test_date_modified_does_not_move_at_all(user, writer):
    (key,) = user.add([article(dateModified="2019-03-01T10:00:00Z")])
    writer.apply([ChangeTags(key, (OURS,))])
    assert user.item(key)["dateModified"] == "2019-03-01T10:00:00Z"


def test_an_unsaved_edit_is_not_saved_for_the_user(zotero, writer, key):
    zotero.js(ITEM + "item.setField('title', 'Half-typed')", key=key)
    assert writer.apply([ChangeTags(key, (OURS,))]) == ["deferred"]


def test_region_tags_wait_while_the_user_types_in_the_item(zotero, writer, key):
    zotero.js(ITEM + "await ZoteroPane.selectItems([item.id]); window.focus()", key=key)
    zotero.js("document.querySelector('item-pane-header editable-text').focus()")
    zotero.wait_for("document.activeElement.matches('input, textarea')")
    asked_for = ChangeTags(key, (Tag("to read"),))
    assert writer.apply([ChangeTags(key, (OURS,)), asked_for]) == ["deferred", "done"]
    zotero.js("ZoteroPane.itemsView.focus()")
    assert writer.apply([ChangeTags(key, (OURS,))]) == ["done"]


def test_the_users_last_step_can_still_be_undone(zotero, user, writer, key):
    if zotero.major < 10:
        pytest.skip("Undo came with Zotero 10")
    edit = "item.addTag('just added'); await item.saveTx({undoAction: 'undo-action-add-tag'})"
    zotero.js(ITEM + edit, key=key)
    assert writer.apply([ChangeTags(key, (OURS,))]) == ["deferred"]
    zotero.js("await Zotero.UndoHistory.undo()")
    assert "just added" not in user.tags(key)


def test_the_tag_selector_and_a_tag_filter_learn_of_our_tags(zotero, user, writer):
    first, *others = user.add([article() for _ in range(3)])
    writer.apply([ChangeTags(first, (OURS,))])
    listed = "ZoteroPane.tagSelector.state.tags.some(({tag}) => tag === args.name)"
    zotero.wait_for(listed, name=OURS.name)
    zotero.js("ZoteroPane.tagSelector.handleTagSelected(args.name)", name=OURS.name)
    zotero.wait_for("ZoteroPane.itemsView.rowCount === 1")
    writer.apply([ChangeTags(key, (OURS,)) for key in others])
    zotero.wait_for("ZoteroPane.itemsView.rowCount === 3", seconds=10)
    zotero.js("ZoteroPane.tagSelector.deselectAll()")


def test_the_item_pane_shows_our_tag_and_keeps_its_fields(zotero, user, writer, key):
    row = """Zotero.ItemPaneManager.registerInfoRow({
        rowID: "count", pluginID: "other", label: {l10nID: "general-print"},
        onGetData: ({item}) => item.getTags().map(({tag}) => tag).join(),
    })"""
    registered = zotero.js(f"return {row}")
    zotero.js(ITEM + "await ZoteroPane.selectItems([item.id])", key=key)
    pane = "document.querySelector('#zotero-item-details')"
    field = f"{pane}.querySelector('info-box editable-text[fieldname=title]')"
    other = f"{pane}.querySelector('[data-custom-row-id] editable-text')"
    zotero.wait_for(f"{field} && {other}")
    zotero.js(f"await Zotero.Promise.delay(500); window.field = {field}")
    writer.apply([ChangeTags(key, (OURS,))])
    zotero.wait_for(f"{other}.value.includes(args.name)", name=OURS.name, seconds=10)
    zotero.js(f"await {pane}.scrollToPane('tags', 'instant')")
    tags = f"[...{pane}.querySelectorAll('tags-box editable-text')]"
    zotero.wait_for(f"{tags}.some((tag) => tag.value === args.name)", name=OURS.name, seconds=10)
    assert zotero.js(f"return window.field === {field}")
    zotero.js(f"await {pane}.scrollToPane('info', 'instant')")
    user.edit(key, title="Edited")
    zotero.wait_for(f"{field}.value === 'Edited'", seconds=10)
    zotero.js("Zotero.ItemPaneManager.unregisterInfoRow(args.id)", id=registered)


def test_a_new_note_gets_one_row_in_the_list_and_is_not_selected(zotero, writer, key):
    zotero.js(ITEM + "await ZoteroPane.selectItems([item.id])", key=key)
    assert writer.apply([SetNote("NEWNTE22", "<p>A map, which sorts first</p>", None)]) == [
        Outcome.DONE
    ]
    rows = "ZoteroPane.itemsView.getSortedItems().filter((item) => item.key === 'NEWNTE22')"
    zotero.wait_for(f"{rows}.length === 1", seconds=10)
    assert zotero.js("return ZoteroPane.getSelectedItems().map((item) => item.key)") == [key]


def test_a_long_list_shows_a_new_note_when_it_is_next_loaded(zotero, writer, key):
    listed = "ZoteroPane.itemsView.getSortedItems().some((item) => item.key === 'NEWNTE33')"
    long = "Object.defineProperty(ZoteroPane.itemsView, 'rowCount', {value: 6000, configurable: 1})"
    zotero.js(long)
    writer.apply([SetNote("NEWNTE33", "<p>map</p>", None)])
    zotero.js("await Zotero.Promise.delay(1000); delete ZoteroPane.itemsView.rowCount")
    assert not zotero.js(f"return {listed}")
    zotero.js("""
        await ZoteroPane.collectionsView.selectTrash(1);
        await ZoteroPane.collectionsView.selectLibrary(1);
    """)
    zotero.wait_for(listed, seconds=10)


def test_the_add_on_lists_what_the_api_does(zotero, user):
    kept, trashed, edited = user.add([article() for _ in range(3)])
    user.add([{"itemType": "note", "note": "a child", "parentItem": kept}])
    (note,) = user.add([{"itemType": "note", "note": "on its own"}])
    user.trash(trashed)
    user.edit(edited, title="Edited")
    listed = zotero.js("""
        const { itemVersions } = await import("chrome://zotero-isle/content/shell/listing.js");
        return JSON.parse(await itemVersions("user"));
    """)
    address = f"{zotero.api_url}/users/0/items/top?format=versions&includeTrashed=1"
    assert listed == requests.get(address, timeout=30).json()
    assert listed.keys() == {kept, trashed, edited, note}


def test_a_group_is_written_only_if_it_is_editable(zotero):
    library_id = zotero.add_group(77, "Seminar")
    (key,) = zotero.load([article()], library_id=library_id)
    writer = addon.AddonWriter(zotero, "group:77")
    assert writer.apply([ChangeTags(key, (OURS,))]) == ["done"]
    zotero.js("const group = Zotero.Groups.get(77); group.editable = false; await group.saveTx()")
    with pytest.raises(IsleError, match="may not change Seminar"):
        writer.apply([ChangeTags(key, remove=(OURS.name,))])
