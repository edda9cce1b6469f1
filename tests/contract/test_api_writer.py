from tests.contract.writer_contract import WriterContract


class TestApiWriter(WriterContract):
    pass
