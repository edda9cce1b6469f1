import re
from pathlib import Path

from fluent.syntax import FluentParser, ast

ADDON = Path(__file__).parents[2] / "zotero-addon"


def test_the_page_and_its_strings_name_the_same_messages():
    text = (ADDON / "locale/en-US/zotero-isle-map.ftl").read_text(encoding="utf-8")
    entries = FluentParser().parse(text).body
    assert not [entry.content for entry in entries if isinstance(entry, ast.Junk)]
    defined = [entry.id.name for entry in entries if isinstance(entry, ast.Message)]
    assert len(defined) == len(set(defined))

    code = "".join(path.read_text(encoding="utf-8") for path in (ADDON / "map").rglob("*.js"))
    used = set(re.findall(r'"(isle-map-[\w-]+)"', code))
    assert used <= set(defined)
    # The others are put together, as in `isle-map-${command}-done`.
    templates = {re.sub(r"\$\{.*?\}", ".+", name) for name in re.findall(r"`(isle-map-.*?)`", code)}
    patterns = templates - {"isle-map-.+"}
    unused = [
        name
        for name in set(defined) - used
        if not any(re.fullmatch(pattern, name) for pattern in patterns)
        and f'"{name.removeprefix("isle-map-")}"' not in code
    ]
    assert not unused
