"""The API writer, when the user or the server gets in between."""

import pytest

from tests.double.messages import Response
from zotero_isle.library.paper import Tag
from zotero_isle.zotero import connection, operations
from zotero_isle.zotero.errors import BusyError, OtherDatabaseError
from zotero_isle.zotero.operations import ChangeTags, Relate
from zotero_isle.zotero.writer import ApiWriter

ROUTES = pytest.mark.parametrize("mode", ["web", "local10"])


def tag_all(double, remote):
    return ApiWriter(remote).apply([ChangeTags(k, (Tag("ours"),)) for k in double.library.items])


@ROUTES
def test_an_edit_between_our_read_and_our_write_survives(serve, mode):
    double, remote = serve(mode)
    library, edits = double.library, iter(double.library.items)
    double.between_objects = lambda _: (key := next(edits, None)) and library.add_tag(key, "theirs")
    assert tag_all(double, remote) == ["done"] * 3
    assert [library.tags(key) for key in library.items] == [["ours", "theirs"]] * 3


@ROUTES
def test_an_item_that_never_rests_is_stale_and_an_erased_one_gone(serve, mode):
    double, remote = serve(mode)
    library = double.library
    restless, doomed, _ = library.items

    def meddle(_):
        library.edit(restless, title="Again")
        if doomed in library.items:
            library.erase(doomed)

    double.between_objects = meddle
    assert tag_all(double, remote) == ["stale", "gone", "done"]


def test_a_tag_held_in_both_types_is_left_so(serve):
    double, remote = serve("web", 1)
    (key,) = double.library.items
    both = [{"tag": "x"}, {"tag": "x", "type": 1}]
    double.library.edit(key, tags=both)
    tag_all(double, remote)
    assert double.library.item(key)["tags"] == [*both, {"tag": "ours"}]


def test_the_web_is_written_fifty_at_a_time_whatever_extra_says(serve):
    double, remote = serve("web", 120)
    double.library.edit(next(iter(double.library.items)), extra="Number: 12")
    assert tag_all(double, remote) == ["done"] * 120
    assert [len(request.body) for request in double.requests if request.body] == [50, 50, 20]


def test_nothing_is_written_to_a_database_that_was_swapped_in(serve):
    double, remote = serve("local10")
    assert remote.info.identity
    double.swap_database(double.library.items.values())
    remote.describe()
    with pytest.raises(OtherDatabaseError):
        tag_all(double, remote)
    assert double.written == []


def test_related_links_wait_for_the_add_on_without_an_account(serve):
    double, remote = serve("local10", 2)
    double.logged_in = False
    assert ApiWriter(remote).apply([Relate(*double.library.items)]) == ["deferred"]


@pytest.mark.parametrize(("status", "header"), [(429, "Retry-After"), (503, "Retry-After")])
def test_we_wait_as_long_as_the_server_asks(serve, monkeypatch, status, header):
    double, remote = serve("web", 1)
    waits = []
    monkeypatch.setattr(connection.time, "sleep", waits.append)
    double.faults.at(1, lambda _: Response(status, "Wait", {header: 20}), method="POST")
    assert tag_all(double, remote) == ["done"]
    assert waits == [pytest.approx(20, abs=5)]


def test_a_long_backoff_stops_us_and_is_honoured(serve):
    double, remote = serve("web", 1)

    def with_backoff(answer):
        response = answer()
        response.headers["Backoff"] = 600
        return response

    double.faults.at(1, with_backoff)
    for _ in range(2):
        with pytest.raises(BusyError, match="try again in 10 min"):
            tag_all(double, remote)
    assert len(double.requests) == 1


@pytest.mark.parametrize(
    "operation",
    [
        ChangeTags("K", (Tag("a", automatic=True),), ("b",)),
        operations.SetNote("K", "<p>x</p>", "digest"),
        operations.TrashNote("K"),
        operations.CreateCollection("K", "name"),
        operations.ChangeCollections("K", ("A",), ("B",)),
        Relate("K", "L"),
    ],
)
def test_operations_survive_json(operation):
    assert operations.from_json(operations.to_json(operation)) == operation
