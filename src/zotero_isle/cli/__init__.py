"""The command line. A module added to this package is found by itself."""

import os


def main() -> None:
    # The service's threads could not each switch numpy's pool; the encoder has one of its own.
    os.environ["OPENBLAS_NUM_THREADS"] = "1"
    from zotero_isle.cli.app import run

    run()
