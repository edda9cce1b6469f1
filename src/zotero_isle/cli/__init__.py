"""The command line. A module added to this package is found by itself."""

import os


def main() -> None:
    # The service's threads could not each switch numpy's pool; the encoder has one of its own.
    os.environ["OPENBLAS_NUM_THREADS"] = "1"
    # On a busy computer, torch's threads would spend most of their time spinning for each other.
    os.environ.setdefault("OMP_WAIT_POLICY", "PASSIVE")
    from zotero_isle.cli.app import run

    run()
