from zotero_isle.cli import main

main()
