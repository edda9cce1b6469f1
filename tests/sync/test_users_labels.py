import pytest

from tests.libraries import field_items, planted_library
from tests.sync.desk import both_routes, is_quiet, tagged
from zotero_isle.errors import IsleError


def own_tags(library, key):
    return [name for name in library.tags(key) if not name.startswith("isle/")]


def undo(desk):
    desk.apply(desk.requests.undo(desk.history()[0].id))
    desk.sync()


class TestRules:
    @pytest.fixture
    def planted(self):
        items, fields = planted_library(fields=3, each=25)
        for field, keys in fields.items():
            for item in items:
                if item["key"] in keys[1:]:
                    item["tags"] = [{"tag": field}]
        return items, fields

    @pytest.fixture
    def arrival(self, laptop, library):
        laptop.labels.auto_apply("tag", "espionage", on=True)
        (key,) = library.add(field_items("espionage", 1, seed=5))
        laptop.sync()
        return key

    def test_a_rule_tags_arrivals_and_the_model_does_not_see_it(
        self, laptop, library, arrival, spy
    ):
        (gene,) = library.add(field_items("genetics", 1, seed=5))
        laptop.sync()
        assert own_tags(library, arrival) == ["espionage"]
        assert own_tags(library, gene) == own_tags(library, spy) == []
        assert laptop.atlas().papers[arrival].tags == ()
        laptop.lose_sidecar().sync()
        assert laptop.atlas().papers[arrival].tags == ()
        assert "espionage" not in [each.name for each in laptop.labels.suggestions(arrival)]

    def test_a_term_marked_generic_is_suggested_only_under_a_rule(self, laptop, library):
        (key,) = library.add(field_items("espionage", 1, seed=5))
        laptop.sync()
        atlas = laptop.atlas()
        assert atlas.suggest_tags(key)[0].name == "espionage"
        atlas.use_generic({"Espionage": True})
        found = [*atlas.suggest_tags(key), *laptop.labels.suggestions(key)]
        assert "espionage" not in [each.name for each in found]
        laptop.labels.auto_apply("tag", "espionage", on=True)
        laptop.sync()
        assert own_tags(library, key) == ["espionage"]

    def test_a_removed_tag_is_neither_applied_nor_suggested(self, laptop, library, arrival):
        library.remove_tag(arrival, "espionage")
        laptop.sync()
        assert not own_tags(library, arrival)
        assert arrival not in [each.key for each in laptop.labels.lacking("tag", "espionage")]

    def test_a_rejected_suggestion_does_not_come_back(self, laptop, spy):
        assert laptop.labels.suggestions(spy)[0].name == "espionage"
        laptop.labels.reject([spy], "tag", "espionage")
        assert "espionage" not in [each.name for each in laptop.restart().labels.suggestions(spy)]

    def test_a_rule_follows_its_tag_through_a_rename(self, laptop, library, arrival):
        library.rename_tag("espionage", "spies")
        laptop.sync()
        assert laptop.labels.rules() == [("tag", "spies")]
        assert laptop.atlas().papers[arrival].tags == ()

    @pytest.mark.parametrize("auto_applied", [False, True])
    def test_clean_keeps_what_was_accepted(self, laptop, library, arrival, spy, auto_applied):
        (confirmed,) = library.add(field_items("espionage", 1, seed=6))
        laptop.sync()
        laptop.apply(laptop.requests.label([spy, confirmed], "tag", "espionage"))
        laptop.sync()
        laptop.lose_sidecar().pull()
        plan = laptop.requests.clean(auto_applied)
        laptop.apply(plan)
        assert plan.counts["autoApplied"] == 1
        assert library.tags(spy) == library.tags(confirmed) == ["espionage"]
        assert library.tags(arrival) == ([] if auto_applied else ["espionage"])

    def test_a_tag_that_the_user_added_just_before_the_rule_is_theirs(
        self, laptop, library, arrival
    ):
        (key,) = library.add(field_items("espionage", 1, seed=6))
        laptop.pull()
        plan = laptop.plan()
        assert "espionage" in plan.tags
        library.add_tag(key, "espionage")
        laptop.apply(plan)
        laptop.pull()
        laptop.apply(laptop.requests.clean(auto_applied=True))
        assert library.tags(key) == ["espionage"]

    def test_undoing_a_rules_work_lasts(self, laptop, library, arrival):
        undo(laptop)
        assert not library.tags(arrival)


def test_the_first_write_can_be_undone_and_redone(laptop, library, double):
    before = tagged(library)
    undo(laptop)
    assert not tagged(library) and not laptop.questions() and is_quiet(double, laptop.restart())
    assert [(each.count, each.undone) for each in laptop.history()] == [(30, False), (30, True)]
    with pytest.raises(IsleError, match="undone already"):
        laptop.requests.undo(laptop.history()[1].id)
    undo(laptop)
    assert tagged(library) == before
    assert [each.undone for each in laptop.history()] == [False, True, False]


def test_an_undone_retagging_lasts_until_the_paper_moves(laptop, library, fields, spy):
    old, gene, vowel = laptop.tag_of(spy), fields["genetics"][0], fields["phonology"][0]
    laptop.atlas().answer(spy, laptop.spot(gene).region)
    laptop.sync()
    undo(laptop)
    assert library.tags(spy) == [old]
    laptop.atlas().answer(spy, laptop.spot(vowel).region)
    laptop.sync()
    assert library.tags(spy) == [laptop.tag_of(vowel)]


def test_undo_leaves_a_tag_that_the_paper_had_already(laptop, library, fields, spy):
    keys = fields["espionage"][:3]
    plan = laptop.requests.label(keys, "tag", " thesis ")
    library.add_tag(spy, "thesis")
    assert laptop.apply(plan).done == 2
    undo(laptop)
    assert [own_tags(library, key) for key in keys] == [["thesis"], [], []]


@both_routes
def test_a_collection_is_made_and_its_filing_undone(laptop, library, fields, spy):
    laptop.apply(laptop.requests.make_collection(fields["espionage"], "Spies"))
    (key,) = library.collections
    assert library.item(spy)["collections"] == [key]
    undo(laptop)
    assert library.item(spy)["collections"] == []
