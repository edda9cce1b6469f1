"""The whole product in a real Zotero: add-on, service and page, on the bundled sample."""

import json
import re
from importlib.resources import files

import psutil
import pytest

from tests.contract.real_user import RealUser
from tests.libraries import field_items
from tests.real_zotero import RealZotero, addon
from tests.real_zotero.map_tab import MapTab

SAMPLE = json.loads(files("zotero_isle").joinpath("sample.json").read_bytes())
PLACED = 1
ITEM = "Zotero.Items.getByLibraryAndKey(1, args.key)"
REGION_TAG = f"{ITEM}.getTags().find(({{tag}}) => tag.startsWith('isle/'))"
NOTES = "(await Zotero.Items.getAll(1)).filter((item) => item.isNote())"
SECTION = "document.querySelector('#zotero-item-pane .isle-section')"
MARKUP = '<img src="x" onerror="Zotero.struck = true"> &lt;b&gt;'


def key_of(title):
    return next(item["key"] for item in SAMPLE["items"] if item["title"].startswith(title))


HOBSBAWM, LASSO = key_of("The Age of Empire"), key_of("Regression shrinkage")


@pytest.fixture
def zotero(tmp_path):
    with RealZotero(tmp_path / "home", local_api=False) as zotero:
        zotero.load(SAMPLE["items"], SAMPLE["collections"])
        zotero.untouched = zotero.dump()
        addon.install(zotero)
        yield zotero
        assert addon.errors(zotero) == []


@pytest.fixture
def tab(zotero):
    """The first minute: the tab opens by itself, and asks for the local API and for a start."""
    tab = MapTab(zotero)
    tab.press("Switch It On")
    addon.wait_until_ready(zotero)
    tab.wait_for(f"page.scene.keys.length === {len(SAMPLE['items'])}")
    tab.js("await page.change('start', {by: 'topic'})")
    return tab


@pytest.fixture
def written(zotero, tab):
    tab.wait_for("page.session.status.questions.length")
    assert zotero.dump() == zotero.untouched
    addon.call(zotero, "reply", id="first-write", choice="yes")
    zotero.wait_for(f"{NOTES}.length && {REGION_TAG}", key=LASSO)


def services(zotero):
    children = psutil.Process(zotero.js("return Services.appinfo.processID")).children()
    return [child for child in children if "serve" in child.cmdline()]


def select(zotero, key):
    zotero.js(f"await ZoteroPane.selectItems([{ITEM}.id])", key=key)


def show_section(zotero, key):
    select(zotero, key)
    zotero.wait_for(SECTION)
    zotero.js(f"{SECTION}.scrollIntoView()")


def drag_next_to(tab, key, other):
    x, y = tab.point_of(other)
    tab.drag(key, (x + 9, y + 9))
    assert tab.spots()[key][2] == PLACED
    return tab.spots()[key]


def test_a_drag_is_kept_tagged_and_cleaned_away(zotero, tab, written):
    spot = drag_next_to(tab, HOBSBAWM, LASSO)
    lassos_tag = zotero.js(f"return {REGION_TAG}", key=LASSO)
    assert lassos_tag["type"] == 1
    zotero.wait_for(f"{ITEM}.hasTag(args.tag)", key=HOBSBAWM, tag=lassos_tag["tag"])

    before, (service,) = tab.spots(), services(zotero)
    zotero.restart()
    service.wait(10)
    addon.wait_until_ready(zotero)
    tab.open()
    assert tab.spots() == before
    assert before[HOBSBAWM] == spot

    addon.call(zotero, "clean")
    cleaned = zotero.dump()
    notes = [key for key, item in cleaned["items"].items() if item["itemType"] == "note"]
    assert [cleaned["items"].pop(key)["deleted"] for key in notes] == [True]
    assert cleaned == zotero.untouched


def test_an_import_is_placed_and_tagged_with_the_map_closed(zotero, tab, written):
    before = tab.spots()
    zotero.js("Zotero_Tabs.closeAll()")
    lasso = next(item for item in SAMPLE["items"] if item["key"] == LASSO)
    sequel = lasso | {"key": None, "title": "Regression shrinkage via the lasso: a retrospective"}
    (key,) = zotero.load([sequel])
    zotero.wait_for(REGION_TAG, key=key)
    assert zotero.js(f"return {REGION_TAG}", key=key) == zotero.js(
        f"return {REGION_TAG}", key=LASSO
    )
    tab.open()
    assert {other: spot for other, spot in tab.spots().items() if other != key} == before

    # Zotero's API shows neither of these as a change.
    user = RealUser(zotero)
    user.trash(key)
    tab.wait_for("!page.scene.row.has(args.key)", key=key, seconds=10)
    user.rename_tag(zotero.js(f"return {REGION_TAG}.tag", key=LASSO), "isle/My statistics")
    tab.wait_for("page.scene.regions.some(({name}) => name === 'My statistics')", seconds=10)


def test_the_library_tab_and_the_map_follow_each_other(zotero, tab):
    select(zotero, LASSO)
    tab.open()
    assert tab.js("return page.selection") == [LASSO]
    tab.js("page.select([args.key])", key=HOBSBAWM)
    tab.leave()
    zotero.wait_for("ZoteroPane.getSelectedItems()[0]?.key === args.key", key=HOBSBAWM)

    tab.open()
    tab.js("page.select([args.key])", key=key_of("States and Social"))
    select(zotero, LASSO)  # as a link does: this is the later wish
    zotero.js("await Zotero.Promise.delay(500)")
    assert zotero.js("return ZoteroPane.getSelectedItems()[0].key") == LASSO

    zotero.js("await ZoteroPane.itemsView.setFilter('search', 'Hobsbawm')")
    listed = zotero.js("return ZoteroPane.itemsView.getSortedItems().map(({key}) => key)")
    tab.open()
    assert HOBSBAWM in listed
    assert sorted(tab.js("return [...page.emphasis.get('host')]")) == sorted(listed)
    tab.js("frame.document.querySelector('#toolbar .chip:not([hidden])').click()")
    assert not tab.js("return page.emphasis.has('host')")


def test_the_column_and_the_item_pane_name_the_region_as_text(zotero, tab):
    region = addon.call(zotero, "paper", key=LASSO)["region"]["id"]
    show_section(zotero, LASSO)
    zotero.wait_for(f"{SECTION}.querySelector('.isle-own')")
    addon.call(zotero, "rename-region", region=region, name=MARKUP)

    zotero.wait_for(f"{SECTION}.querySelector('.isle-main').textContent === args.name", name=MARKUP)
    column = "Zotero.ItemTreeManager.getCustomColumns()[0]"
    assert zotero.js(f"return {column}.dataProvider({ITEM})", key=LASSO) == MARKUP
    zotero.wait_for(f"{SECTION}.textContent.includes('elastic net')")
    assert zotero.js("return Zotero.struck") is None


def test_a_concept_becomes_a_tag_with_one_click(zotero, tab):
    show_section(zotero, LASSO)
    chip = f"{SECTION}.querySelector('.isle-chip')"
    zotero.wait_for(chip)
    tag = zotero.js(f"{chip}.click(); return {chip}.textContent")
    zotero.wait_for(f"{ITEM}.getTagType(args.tag) === 0", key=LASSO, tag=tag, seconds=20)


def test_a_suggested_collection_is_accepted_with_one_click(zotero, tab):
    lasso = next(item for item in SAMPLE["items"] if item["key"] == LASSO)
    unfiled = {"key": None, "title": "Regression shrinkage and the lasso", "collections": []}
    (key,) = zotero.load([lasso | unfiled])
    show_section(zotero, key)
    zotero.wait_for(f"{SECTION}.querySelector('.isle-collection')")
    zotero.js(f"{SECTION}.querySelector('.isle-collection').click()")
    zotero.wait_for(f"{ITEM}.getCollections().length", key=key)
    assert zotero.dump()["items"][key]["collections"] == lasso["collections"]


def test_the_service_is_restarted_after_a_crash_and_ends_with_the_addon(zotero, tab):
    (crashed,) = services(zotero)
    crashed.kill()
    spot = drag_next_to(tab, HOBSBAWM, LASSO)
    addon.wait_until_ready(zotero)
    paper = addon.call(zotero, "paper", key=HOBSBAWM)
    assert [paper["x"], paper["y"], paper["placed"]] == spot

    (restarted,) = services(zotero)
    addon.set_enabled(zotero, False)
    restarted.wait(10)


def test_without_a_service_the_note_is_drawn_and_drags_wait(zotero, tab, written):
    served = tab.spots()
    ((pref, nowhere),) = addon.NO_SERVICE.items()
    zotero.set_pref(pref, nowhere)
    zotero.restart()
    zotero.wait_for("Zotero.Isle?.service.failure")
    tab.open()
    assert tab.spots() == {key: pytest.approx(spot, abs=1e-3) for key, spot in served.items()}
    tab.wait_for("page.records.get(args.key)?.title.startsWith('The Age')", key=HOBSBAWM)
    assert re.search("no zotero-isle program", tab.js("return page.problem.message"))

    spot = drag_next_to(tab, HOBSBAWM, LASSO)
    queue = str(zotero.profile / "zotero-isle-drags.json")
    zotero.wait_for("await IOUtils.exists(args.queue)", queue=queue)
    zotero.restart()
    zotero.wait_for("Zotero.Isle?.service.failure")
    tab.open()
    assert tab.spots()[HOBSBAWM] == spot

    zotero.js("Services.prefs.clearUserPref(args.pref)", pref=pref)
    zotero.wait_for("!(await IOUtils.exists(args.queue))", queue=queue)
    paper = addon.call(zotero, "paper", key=HOBSBAWM)
    assert [paper["x"], paper["y"], paper["placed"]] == spot


def test_a_group_is_mapped_when_asked_for_and_not_written_to(zotero, tab):
    group = zotero.add_group(77, "Seminar")
    zotero.load(SAMPLE["items"][:40], SAMPLE["collections"], library_id=group)
    before = zotero.dump(group)
    tab.leave()
    zotero.js("await ZoteroPane.collectionsView.selectLibrary(args.group)", group=group)
    assert zotero.js("return [...Zotero.Isle.service.statuses.keys()]") == ["user"]

    tab.open()
    tab.wait_for("page.session.library === 'group:77' && page.scene.keys.length === 40")
    assert addon.call(zotero, "sync", library="group:77", yes=True)["written"] == 0
    assert zotero.dump(group) == before


def test_a_large_import_gets_one_notice(zotero, tab):
    tab.leave()
    zotero.load(field_items("glaciers", 30))
    notices = "[...Services.wm.getEnumerator('alert:alert')]"
    zotero.wait_for(f"{notices}[0]?.document.documentElement.textContent.includes('30 new papers')")
    assert zotero.js(f"return {notices}.length") == 1


def test_the_preference_pane_changes_settings_and_switches_on_the_record_of_use(zotero, tab):
    def read(key, seconds):
        zotero.js(
            f"""
            // A tab as a reader's is, without loading a document.
            const data = {{ itemID: {ITEM}.id }};
            Zotero_Tabs.add({{ type: "paper", title: "-", data, select: true }});
            window.focus();
            await Zotero.Promise.delay(args.seconds * 1000);
            Zotero_Tabs.closeAll();
            """,
            key=key,
            seconds=seconds,
        )

    read(LASSO, 4)
    zotero.js("Zotero.Utilities.Internal.openPreferences('isle-preferences')")
    window = "Services.wm.getMostRecentWindow('zotero:pref')"
    pane = f"{window}?.document.querySelector"
    zotero.wait_for(f"{pane}('[data-setting=tagging]')?.checked")
    assert addon.call(zotero, "usage-settings") == {"on": False, "tasks": 0}

    zotero.js(f"{pane}('[data-setting=tagging]').click(); {pane}('#isle-usage').click()")
    zotero.wait_for("Zotero.Isle.usage.on")
    assert addon.call(zotero, "settings")["tagging"] is False
    zotero.js(f"{window}.close()")
    read(LASSO, 4)
    zotero.wait_for("(await Zotero.Isle.commands.call('usage-settings')).tasks === 1", seconds=20)
