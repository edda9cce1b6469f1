"""The whole life of a library's tags and note, through the local API of a real Zotero."""

import pytest

from tests.contract.real_user import RealUser
from tests.libraries import field_items
from tests.real_zotero import RealZotero, needs_zotero
from tests.sync.desk import Desk, users_part
from zotero_isle.zotero.source import Source

pytestmark = needs_zotero


@pytest.fixture
def zotero(tmp_path, monkeypatch):
    with RealZotero(tmp_path) as zotero:
        if zotero.major < 10:
            pytest.skip("this Zotero's API is read-only")
        monkeypatch.setenv("ZOTERO_ISLE_LOCAL_URL", zotero.api_url)
        monkeypatch.setenv("ZOTERO_ISLE_LOCAL_KEY", zotero.write_key)
        yield zotero


def test_from_the_first_write_to_clean(zotero, tmp_path, planted, fields, spy):
    user, desk = RealUser(zotero), Desk(tmp_path / "laptop", Source())
    user.add(planted[0])
    before = users_part(user.dump()["items"])
    desk.sync(yes=True)
    assert user.tags(spy) == [desk.tag_of(spy)] and not desk.restart().sync().plan

    (new,) = user.add(field_items("espionage", 1, seed=5))
    user.remove_tag(refuser := fields["espionage"][1], desk.tag_of(spy))
    desk.sync()
    user.rename_tag(desk.tag_of(spy), "isle/Spies")
    desk.sync()
    assert desk.region_names()[spy] == "Spies"
    assert (user.tags(new), user.tags(refuser)) == (["isle/Spies"], [])

    zotero.js("await Zotero.Tags.removeAutomaticFromLibrary(1)")
    assert not desk.sync().plan.tags and desk.asks() == ["tags-gone"]
    desk.answer("tags-gone", "restore")
    desk.place(spy, *(where := desk.spot(spy)[:2]))
    assert sum(desk.sync().plan.tags.values()) == 20

    other = Desk(tmp_path / "desktop", Source())
    other.sync()
    assert (other.placements(), other.region_names()) == ({spy: where}, desk.region_names())
    other.close()

    desk.lose_sidecar().pull()
    plan = desk.requests.clean()
    assert plan.counts == {"notes": 2, "tags": 30, "autoApplied": 0}
    desk.apply(plan)
    desk.close()
    after = user.dump()["items"]
    assert users_part(after).keys() == {*before, new}
    assert before.items() <= users_part(after).items()
    assert not any(item.get("tags") for item in after.values())
    assert all(item.get("deleted") for item in after.values() if item["itemType"] == "note")
