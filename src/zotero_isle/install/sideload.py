"""Putting the add-on into a profile and taking it out, whether or not Zotero is running."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from zotero_isle.errors import IsleError
from zotero_isle.install.xpi import addon_id, write_xpi

# Zotero rewrites prefs.js as it quits, but only ever reads user.js. At its first start the add-on
# removes the lines that carry this mark, and resets what they set.
MARK = b"// zotero-isle: for one start"
LOOK_FOR_ADDONS = b'user_pref("extensions.lastAppBuildId", "");'
AUTO_DISABLE = b"extensions.autoDisableScopes"
ENABLE_FROM_PROFILE = b'user_pref("%s", 2);' % AUTO_DISABLE  # Zotero's 3, less the profile's 1


def installed_xpi(profile: Path) -> Path:
    return profile / "extensions" / f"{addon_id()}.xpi"


def install(profile: Path) -> None:
    """Install or upgrade the add-on. It runs from Zotero's next start."""
    xpi = installed_xpi(profile)
    with _explained(profile):
        wanted = {LOOK_FOR_ADDONS}
        never_started = not xpi.exists() or ENABLE_FROM_PROFILE in _read(profile / "user.js")
        if never_started and AUTO_DISABLE not in _users_lines(profile) + _read(
            profile / "prefs.js"
        ):
            wanted.add(ENABLE_FROM_PROFILE)
        xpi.parent.mkdir(exist_ok=True)
        write_xpi(xpi)
        _set_for_one_start(profile, sorted(wanted))


def uninstall(profile: Path) -> bool:
    """Remove the add-on; false if it was not there."""
    xpi = installed_xpi(profile)
    if not xpi.exists():
        return False
    with _explained(profile):
        xpi.unlink()
        _set_for_one_start(profile, [])
        # Without this cache, Zotero looks at its add-ons afresh and sees that ours is gone.
        (profile / "addonStartup.json.lz4").unlink(missing_ok=True)
    return True


def _read(path: Path) -> bytes:
    return path.read_bytes() if path.exists() else b""


def _users_lines(profile: Path) -> bytes:
    lines = _read(profile / "user.js").splitlines(keepends=True)
    return b"".join(line for line in lines if MARK not in line)


def _set_for_one_start(profile: Path, prefs: list[bytes]) -> None:
    path = profile / "user.js"
    content = b"".join(b"%s %s\n" % (pref, MARK) for pref in prefs) + _users_lines(profile)
    if content:
        path.write_bytes(content)
    else:
        path.unlink(missing_ok=True)


@contextmanager
def _explained(profile: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise IsleError(
            f"The Zotero profile {profile} cannot be changed ({error.strerror}). "
            "Quit Zotero, check that you may write there, and try again."
        ) from error
