"""Reaching Fcitx 5, for which Qt's wheels have no plug-in.

Fcitx 5 also speaks IBus's protocol and Wayland's, and Qt has both.
"""

import os
import shutil
from collections.abc import Iterator, Mapping
from contextlib import contextmanager

_SETTINGS = ("QT_IM_MODULES", "QT_IM_MODULE", "XMODIFIERS")


def settings_for_fcitx(environment: Mapping[str, str]) -> dict[str, str]:
    """The variables that lead Qt to Fcitx 5, on a desktop that asks for it."""
    listed, named, for_x11 = (environment.get(name, "") for name in _SETTINGS)
    if "fcitx" not in listed + named + for_x11 or (listed or named) == "none":
        return {}
    # Fcitx 4 serves no IBus, and Qt's IBus plug-in would leave dead keys to it.
    if not shutil.which("fcitx5", path=environment.get("PATH")):
        return {}
    # Only Wayland's own protocol puts the candidates at the caret there. But KDE passes it to
    # Fcitx only once that is set up, and then its users name no module.
    lacks_wayland = bool(named) and "KDE" in environment.get("XDG_CURRENT_DESKTOP", "")
    modules = (listed or named, "" if lacks_wayland else "wayland", "ibus")
    return {
        "QT_IM_MODULES": ";".join(filter(None, modules)),  # Qt takes the first that it has
        "IBUS_USE_PORTAL": "1",  # or Qt gives up unless IBus itself is installed
    }


@contextmanager
def reaching_fcitx() -> Iterator[None]:
    """Start Qt inside this. The programs that the app opens later get the user's own settings."""
    settings = settings_for_fcitx(os.environ)
    before = {name: os.environ[name] for name in settings if name in os.environ}
    os.environ.update(settings)
    try:
        yield
    finally:
        for name in settings:
            del os.environ[name]
        os.environ.update(before)
