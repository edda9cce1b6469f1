"""What only a real Zotero can show: its groups, its switch and its dialog."""

import pytest

from tests.contract.writer_contract import OURS, article
from zotero_isle.errors import IsleError
from zotero_isle.library.zotero_json import read_paper
from zotero_isle.store.cache import Cache
from zotero_isle.store.paths import home
from zotero_isle.sync.pull import pull
from zotero_isle.zotero import extra
from zotero_isle.zotero.groups import resolve
from zotero_isle.zotero.operations import ChangeTags, Relate
from zotero_isle.zotero.remote import Remote
from zotero_isle.zotero.source import Source
from zotero_isle.zotero.writer import ApiWriter

ADD_GROUP = """
    const group = new Zotero.Group();
    Object.assign(group, { id: args.id, name: args.name, description: "", version: 1 });
    Object.assign(group, { editable: true, filesEditable: true });
    await group.saveTx();
    return group.libraryID;
"""
SET_EDITABLE = "const g = Zotero.Groups.get(args.id); g.editable = args.on; await g.saveTx()"
ANSWER = """
    Zotero.Server.LocalAPI._promptForAuthorization = async () => args.answer;
    await Zotero.Server.LocalAPI.clearAuthorizations();
"""
# What a write through the API does to an item, for every type and every name of a field.
REAPPLY = """
    const { CSL_TEXT_MAPPINGS, CSL_DATE_MAPPINGS } = Zotero.Schema;
    const names = Object.keys({ ...CSL_TEXT_MAPPINGS, ...CSL_DATE_MAPPINGS });
    names.push(...Zotero.ItemFields.getAll().map(({ name }) => name));
    const damaged = [];
    for (const { id, name: type } of Zotero.ItemTypes.getTypes()) {
      if (["note", "attachment", "annotation"].includes(type)) continue;
      for (const filled of [[], Zotero.ItemFields.getItemTypeFields(id)]) {
        const item = new Zotero.Item(type);
        for (const field of filled) item.setField(field, "2001-01-01");
        for (const name of names) {
          item.setField("extra", `${name}: 1999`);
          const { extra } = Zotero.Utilities.Internal.extractExtraFields(
            item.getField("extra"), item, item.getUsedFields(true));
          if (!extra) damaged.push(item.toJSON());
        }
      }
    }
    return damaged;
"""


@pytest.fixture(autouse=True)
def address(real, monkeypatch):
    monkeypatch.setenv("ZOTERO_ISLE_LOCAL_URL", real.api_url)


def test_a_group(real, tmp_path, monkeypatch):
    monkeypatch.setenv("ZOTERO_ISLE_LOCAL_KEY", real.write_key)
    library_id = real.js(ADD_GROUP, id=77, name="Café Society")
    one, other = real.load([article(), article()], library_id=library_id)
    with Remote(resolve(Source(group="café society"), home())) as remote, Cache(tmp_path) as cache:
        pull(remote, cache)
        assert (cache.name, cache.papers.keys()) == ("Café Society", {one, other})
        if remote.info.unwritable:
            return
        assert (
            ApiWriter(remote).apply([ChangeTags(one, (OURS,)), Relate(one, other)]) == ["done"] * 2
        )
        written = read_paper(real.dump(library_id)["items"][one])
        assert (written.tags, written.related) == ((OURS,), (other,))
        real.js(SET_EDITABLE, id=77, on=False)
        with pytest.raises(IsleError, match="may not be changed"):
            ApiWriter(remote).apply([ChangeTags(other, (OURS,))])


def test_the_local_api_switched_off(real):
    real.set_local_api(False)
    with pytest.raises(IsleError, match="Allow other applications"), Remote(Source()) as remote:
        remote.describe()
    real.set_local_api(True)


def test_each_answer_to_the_dialog(real):
    operations = [ChangeTags(key, (OURS,)) for key in real.load([article() for _ in range(3)])]
    with Remote(Source()) as remote:
        if remote.info.unwritable:
            pytest.skip("this Zotero's API is read-only")
        for answer, advice in [({}, "did not get your permission"), ({"allow": True}, "only one")]:
            real.js(ANSWER, answer=answer)
            with pytest.raises(IsleError, match=advice):
                ApiWriter(remote).apply(operations)
        real.js(ANSWER, answer={"allow": True, "remember": True})
        assert ApiWriter(remote).apply(operations) == ["unchanged", "done", "done"]


def test_every_line_of_extra_that_zotero_would_take_is_foreseen(real):
    with Remote(Source()) as remote:
        fields = extra.fields_by_type(remote.schema())
    damaged = real.js(REAPPLY)
    assert len(damaged) > 1000
    assert not [data for data in damaged if not extra.named_fields(data) & fields[data["itemType"]]]
