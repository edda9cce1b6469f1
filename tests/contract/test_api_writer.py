import pytest

from tests.contract.writer_contract import WriterContract


class TestApiWriter(WriterContract):
    @pytest.fixture
    def given(self, backend):
        return lambda key: backend.remote.given_keys.get(key, key)
