"""The command line. A module added to this package is found by itself."""


def main() -> None:
    from zotero_isle.cli.app import run

    run()
