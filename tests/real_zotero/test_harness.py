import requests

from tests.real_zotero import RealZotero


def test_a_loaded_library_is_served_and_survives_a_restart(tmp_path):
    collections = [
        {"key": "CHLD2345", "name": "Child", "parentCollection": "PRNT2345"},
        {"key": "PRNT2345", "name": "Parent", "parentCollection": False},
    ]
    book = {"key": "BKBK2345", "itemType": "book", "title": "Ærø", "collections": ["CHLD2345"]}
    with RealZotero(tmp_path) as zotero:
        zotero.load([book], collections)
        before = zotero.dump()
        zotero.restart()

        served = requests.get(f"{zotero.api_url}/users/0/items", timeout=30).json()
        assert [item["data"]["title"] for item in served] == ["Ærø"]
        assert before["items"]["BKBK2345"]["collections"] == ["CHLD2345"]
        assert zotero.dump() == before
