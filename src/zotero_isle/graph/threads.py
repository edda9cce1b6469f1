"""Small matrix products are several times quicker on one thread."""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache

from threadpoolctl import ThreadpoolController

_controller = cache(ThreadpoolController)


@contextmanager
def one_thread() -> Iterator[None]:
    """numpy and scipy each bring a pool of threads, and the idle one spins against the other."""
    with _controller().limit(limits=1, user_api="blas"):
        yield
