import pytest

from tests.contract.real_user import RealUser
from tests.contract.writer_contract import WriterContract
from tests.real_zotero import RealZotero, addon


@pytest.fixture(scope="module")
def zotero(tmp_path_factory):
    with RealZotero(tmp_path_factory.mktemp("zotero"), prefs=addon.NO_SERVICE) as zotero:
        addon.install(zotero)
        yield zotero


class TestAddonWriter(WriterContract):
    @pytest.fixture
    def user(self, zotero):
        user = RealUser(zotero)
        user.empty()
        return user

    @pytest.fixture
    def writer(self, zotero, user):
        return addon.AddonWriter(zotero)
