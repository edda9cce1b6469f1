"""Installing, restarting, upgrading, disabling and removing the add-on."""

from zipfile import ZipFile

import pytest

from tests.real_zotero import RealZotero, addon
from zotero_isle.install import sideload
from zotero_isle.install.profiles import find_profile
from zotero_isle.install.xpi import addon_id, write_xpi

TABS = "Zotero_Tabs._tabs.map(({type}) => type.split('-')[0])"
AUTO_DISABLE = "extensions.autoDisableScopes"

TRACES = """
return {
  elements: [...document.querySelectorAll("*")]
    .filter((element) => [...element.attributes].some(({value}) => /\\bisle\\b/.test(value)))
    .map((element) => element.localName),
  hooks: Object.values(Zotero_Tabs.tabHooks).filter((hooks) => hooks.isle).length,
  getState: String(Zotero_Tabs.getState).includes("timeUnselected"),
  columns: Zotero.ItemTreeManager.getCustomColumns().length,
  panes: Zotero.PreferencePanes.pluginPanes.length,
  global: typeof Zotero.Isle,
  tabs: Zotero_Tabs.numTabs,
};
"""


@pytest.fixture
def zotero(tmp_path):
    with RealZotero(tmp_path, prefs=addon.NO_SERVICE) as zotero:
        yield zotero


def test_the_installer_and_its_reverse_work_beside_a_running_zotero(zotero, monkeypatch):
    zotero.js(f"Services.prefs.clearUserPref('{AUTO_DISABLE}')")
    zotero.restart()
    monkeypatch.setenv("HOME", str(zotero.home))
    sideload.install(find_profile())
    zotero.restart()

    zotero.wait_for("Zotero_Tabs.selectedType === 'isle'")
    zotero.wait_for(f"!Services.prefs.prefHasUserValue('{AUTO_DISABLE}')")
    zotero.wait_for("!(await IOUtils.exists(args.path))", path=str(zotero.profile / "user.js"))

    sideload.uninstall(zotero.profile)
    zotero.restart()
    assert addon_id() not in zotero.js("return Zotero.Plugins.getAllPluginIDs()")


def test_the_users_other_tabs_survive_a_restart(zotero):
    addon.install(zotero)
    (key,) = zotero.load([{"itemType": "note", "note": "<p>Mine</p>"}])
    zotero.js(
        """
        const { id } = Zotero.Items.getByLibraryAndKey(1, args.key);
        Zotero_Tabs.add({ type: "note-unloaded", title: "Mine", data: { itemID: id } });
        """,
        key=key,
    )
    assert zotero.js(f"return {TABS}") == ["library", "isle", "note"]
    zotero.restart()
    zotero.wait_for(f"{TABS}.sort().join() === 'isle,library,note'", seconds=20)


def test_a_closed_map_stays_closed_and_the_shortcut_opens_it(zotero):
    addon.install(zotero)
    zotero.js("Zotero_Tabs.closeAll()")
    zotero.restart()
    zotero.wait_for("Zotero.Isle")
    assert zotero.js(f"return {TABS}") == ["library"]
    zotero.js("""
        const keys = { key: "M", shiftKey: true, [Zotero.isMac ? "metaKey" : "ctrlKey"]: true };
        window.dispatchEvent(new KeyboardEvent("keydown", keys));
    """)
    assert zotero.js("return Zotero_Tabs.selectedType") == "isle"


def test_a_window_that_opens_later_gets_the_map_too(zotero):
    addon.install(zotero)
    zotero.js("Zotero.openMainWindow()")
    zotero.wait_for(
        "Zotero.getMainWindows().filter((win) => Zotero.Isle.tabIn(win)?.id).length > 1"
    )
    assert addon.errors(zotero) == []


def test_the_service_is_not_pointed_at_a_port_that_another_zotero_has(zotero):
    addon.install(zotero)
    zotero.js("Zotero.Server.close()")
    zotero.js("Services.prefs.clearUserPref(args.name)", name=next(iter(addon.NO_SERVICE)))
    zotero.wait_for("Zotero.Isle.service.failure?.message.includes('another Zotero')")


def test_an_open_list_gets_the_column_without_loading_again(zotero):
    zotero.js("ZoteroPane.itemsView.refreshAndMaintainSelection = () => (window.reloaded = true)")
    addon.install(zotero)
    columns = "ZoteroPane.itemsView.tree._columns.getAsArray()"
    zotero.wait_for(f"{columns}.some(({{label}}) => label === 'Region')", seconds=10)
    assert zotero.js("await Zotero.Promise.delay(500); return window.reloaded") is None


def test_a_list_that_is_still_starting_survives_the_column(zotero):
    # At start-up the list exists for a moment before it has a table to draw.
    redraw = "await new Promise((done) => ZoteroPane.itemsView.forceUpdate(done));"
    zotero.js("ZoteroPane.itemsView.render = () => null;" + redraw)
    addon.install(zotero)
    zotero.js("await Zotero.Promise.delay(500)")
    assert addon.errors(zotero) == []
    zotero.js("delete ZoteroPane.itemsView.render; ZoteroPane.itemsView.forceUpdate()")
    columns = "ZoteroPane.itemsView.tree?._columns.getAsArray()"
    zotero.wait_for(f"{columns}.some(({{label}}) => label === 'Region')", seconds=10)


def test_disabling_leaves_nothing_behind(zotero):
    before = zotero.js(TRACES)
    addon.install(zotero)
    zotero.wait_for("Zotero.PreferencePanes.pluginPanes.length")
    assert all(before[kind] != now for kind, now in zotero.js(TRACES).items())

    addon.set_enabled(zotero, False)
    zotero.js("await Zotero.Promise.delay(1000)")
    assert zotero.js(TRACES) == before
    addon.set_enabled(zotero, True)
    assert zotero.js(f"return {TABS}") == ["library", "isle"]


def test_an_upgrade_runs_its_own_code_without_a_restart(zotero, tmp_path):
    addon.install(zotero)
    additions = {
        "shell/teardown.js": b"Zotero.upgraded = true;",
        "shell/window.css": b":root { --upgraded: yes }",
    }
    write_xpi(tmp_path / "this.xpi")
    with ZipFile(tmp_path / "this.xpi") as this, ZipFile(tmp_path / "next.xpi", "w") as upgrade:
        for name in this.namelist():
            upgrade.writestr(name, this.read(name) + additions.get(name, b""))
    zotero.install_addon(tmp_path / "next.xpi")
    zotero.wait_for("Zotero.upgraded && Zotero.Isle", seconds=10)
    zotero.wait_for("getComputedStyle(document.documentElement).getPropertyValue('--upgraded')")
    assert zotero.js(f"return {TABS}") == ["library", "isle"]
