import pytest

from tests.libraries import field_items
from tests.sync.desk import both_routes, is_quiet, tagged
from zotero_isle.atlas.state import Delta
from zotero_isle.errors import IsleError


def alter(desk, key, **values):
    desk.atlas().adopt(Delta({key: desk.spot(key)._replace(**values)}))
    desk.save()
    desk.sync()


def test_a_tag_is_harder_to_gain_than_to_keep(laptop, library, spy):
    seen = []
    for confidence in (0.4, 0.3, 0.45, 0.5):
        alter(laptop, spy, confidence=confidence)
        seen.append(bool(library.tags(spy)))
    assert seen == [True, False, False, True]


def test_a_paper_of_two_regions_has_both_tags_and_a_hidden_one_none(laptop, library, fields, spy):
    gene = fields["genetics"][0]
    alter(laptop, spy, second=laptop.spot(gene).region)
    assert set(library.tags(spy)) == {laptop.tag_of(spy), laptop.tag_of(gene)}
    alter(laptop, spy, hidden=True)
    assert not library.tags(spy)


def test_a_drag_to_another_region_changes_the_tag(laptop, library, fields, spy):
    gene = fields["genetics"][0]
    laptop.atlas().answer(spy, laptop.spot(gene).region)
    laptop.sync()
    assert library.tags(spy) == [laptop.tag_of(gene)]


@both_routes
def test_a_removed_tag_stays_away_until_the_user_puts_it_back(laptop, library, spy):
    where = laptop.spot(spy)[:2]
    library.remove_tag(spy, laptop.tag_of(spy))
    laptop.restart().sync()
    assert (laptop.spot(spy).review, laptop.spot(spy)[:2]) == ("doubt", where)
    laptop.rename(spy, "Spies")
    laptop.sync()
    laptop.lose_sidecar().sync()
    assert not library.tags(spy)

    library.add_tag(spy, "isle/Spies")
    laptop.sync()
    laptop.rename(spy, "Agents")
    laptop.sync()
    assert library.tags(spy) == ["isle/Agents"]


def test_a_tag_that_is_removed_before_we_read_it_back_stays_away(laptop, library):
    (new,) = library.add(field_items("espionage", 1, seed=5))
    laptop.pull()
    laptop.apply(laptop.plan())
    library.remove_tag(new, laptop.tag_of(new))
    laptop.restart().sync()
    assert not library.tags(new)


def test_a_tag_that_is_deleted_everywhere_is_not_given_to_imports(laptop, library, fields, spy):
    for key in fields["espionage"]:
        library.remove_tag(key, laptop.tag_of(spy))
    laptop.sync()
    library.add(field_items("espionage", 1, seed=5))
    laptop.sync()
    assert len(tagged(library)) == 20 and not laptop.questions()


def test_renaming_a_region_renames_its_tag_and_so_does_undoing_that(laptop, library, fields, spy):
    old, trashed = laptop.tag_of(spy), fields["espionage"][1]
    library.trash(trashed)
    laptop.rename(spy, "<b>Spies</b> & Cafe\u0301s")
    laptop.sync()
    library.restore(trashed)
    laptop.sync()
    assert library.tags(spy) == library.tags(trashed) == ["isle/<b>Spies</b> & Cafés"]
    laptop.atlas().undo()
    laptop.sync()
    assert library.tags(spy) == [old]


@both_routes
@pytest.mark.parametrize("new", ["isle/Spies", "Spies"])
def test_renaming_a_tag_renames_its_region(laptop, library, double, fields, spy, new):
    library.rename_tag(laptop.tag_of(spy), new)
    laptop.restart().sync()
    assert laptop.region_names()[spy] == "Spies" and not laptop.atlas().inbox()
    assert all(set(library.tags(key)) == {new, "isle/Spies"} for key in fields["espionage"])
    assert is_quiet(double, laptop)


def test_renaming_a_tag_to_another_merges_their_regions(laptop, library, fields, spy):
    gene = fields["genetics"][0]
    library.rename_tag(laptop.tag_of(spy), tag := laptop.tag_of(gene))
    laptop.sync()
    assert laptop.spot(spy).region == laptop.spot(gene).region and library.tags(spy) == [tag]


def test_the_users_own_tag_on_the_same_papers_is_no_rename(laptop, library, fields, spy):
    name = laptop.region_names()[spy]
    for key in fields["espionage"]:
        library.add_tag(key, "thesis")
    laptop.sync()
    for key in fields["espionage"]:
        library.remove_tag(key, laptop.tag_of(spy))
    laptop.sync()
    assert laptop.region_names()[spy] == name and library.tags(spy) == ["thesis"]


@pytest.mark.parametrize(("choice", "count"), [("restore", 31), ("refuse", 1), ("stop", 0)])
def test_delete_automatic_tags_pauses_and_asks_once(laptop, library, choice, count):
    library.delete_automatic_tags()
    library.add(field_items("espionage", 1, seed=5))
    laptop.sync()
    laptop.restart().sync()
    assert laptop.asks() == ["tags-gone"] and not tagged(library)
    laptop.answer("tags-gone", choice)
    laptop.sync()
    laptop.restart().sync()
    assert len(tagged(library)) == count and not laptop.questions()


def test_a_rename_is_told_from_a_deletion_at_the_same_time(laptop, library, spy):
    library.rename_tag(laptop.tag_of(spy), "isle/Spies")
    library.delete_automatic_tags()
    laptop.sync()
    assert laptop.region_names()[spy] == "Spies"
    assert [question.details for question in laptop.questions()] == [{"papers": 20}]


def test_a_merged_paper_keeps_one_tag_and_the_placement(laptop, library, fields, spy):
    survivor = fields["genetics"][0]
    laptop.place(spy, *(where := laptop.spot(spy)[:2]))
    laptop.sync()
    library.merge(survivor, spy)
    laptop.sync()
    assert laptop.placements()[survivor] == where
    assert library.tags(survivor) == [laptop.tag_of(spy)]


def test_a_new_prefix_replaces_the_tags_and_clean_knows_the_old_ones(laptop, library, spy):
    library.trash(spy)
    laptop.configure(tag_prefix="map: ")
    laptop.sync()
    assert len(tagged(library, "map: ")) == 29 and list(tagged(library)) == [spy]
    assert not any(paper.tags for paper in laptop.atlas().papers.values())
    laptop.lose_sidecar().pull()
    laptop.apply(laptop.requests.clean())
    assert not tagged(library, "")


@pytest.mark.parametrize("prefix", ["", "  ", "a\nb", "x" * 41])
def test_a_useless_prefix_is_refused(laptop, double, prefix):
    with pytest.raises(IsleError, match="prefix"):
        laptop.configure(tag_prefix=prefix)
    assert laptop.settings.tag_prefix == "isle/" and is_quiet(double, laptop)


def test_a_named_map_has_its_own_placements_and_tags_only_if_asked(laptop, library, fields, spy):
    library.add(collections=[{"key": "THESIS23", "name": "Thesis"}])
    library.add(collections=[{"key": "CHAPTER2", "name": "Two", "parentCollection": "THESIS23"}])
    for key in fields["espionage"]:
        library.edit(key, collections=["CHAPTER2"])
    laptop.sync()
    info = laptop.create_map("", "collection", "THESIS23")
    assert laptop.create_map("Again", "collection", "THESIS23") == info
    laptop.atlas(info.id).positions()
    laptop.atlas(info.id).place({spy: (5, 5)})
    laptop.save(info.id)
    library.edit(fields["espionage"][1], collections=[])
    laptop.sync()
    laptop.lose_sidecar().sync()
    assert len(positions := laptop.atlas(info.id).positions()) == 9 and positions[spy] == (5, 5)
    assert not laptop.placements() and not tagged(library, "isle/Thesis/")

    laptop.tag_from_map(info.id, on=True)
    laptop.sync()
    assert set() < set(tagged(library, "isle/Thesis/")) <= set(positions)
    laptop.delete_map(info.id)
    laptop.sync()
    assert len(laptop.maps.list()) == 1 and not tagged(library, "isle/Thesis/")
    with pytest.raises(IsleError, match="no map"):
        laptop.atlas(info.id)


@pytest.mark.parametrize("double", ["local10"], indirect=True)
def test_the_map_of_a_saved_search_follows_it(laptop, library, fields, spy):
    library.edit(spy, title="Zebra one")
    laptop.pull()
    info = laptop.create_map("Zebras", "search", library.add_search("Zebras", "Zebra"))
    assert list(laptop.atlas(info.id).positions()) == [spy]
    library.edit(spy, title="Horse")
    library.edit(other := fields["genetics"][0], title="Zebra two")
    laptop.pull()
    assert list(laptop.atlas(info.id).positions()) == [other]


def test_a_prefix_that_the_users_own_tags_have_is_refused(laptop, library, double, spy):
    library.add_tag(spy, "#Cold War")
    laptop.sync()
    with pytest.raises(IsleError, match="#Cold War"):
        laptop.configure(tag_prefix="#")
    assert laptop.settings.tag_prefix == "isle/" and is_quiet(double, laptop)


@both_routes
def test_the_map_of_a_tag_follows_its_renaming(laptop, library, fields, spy):
    for key in fields["espionage"]:
        library.add_tag(key, "ch1")
    laptop.sync()
    info = laptop.create_map("Chapter", "tag", "ch1")
    laptop.atlas(info.id).positions()
    laptop.atlas(info.id).place({spy: (2, 2)})
    before = laptop.atlas(info.id).positions()
    library.rename_tag("ch1", "chapter 1")
    laptop.sync()
    assert laptop.restart().atlas(info.id).positions() == before
