"""A service's key: in the system's keyring, or in this process's memory where there is none.

A keyring may wait for the user to unlock it, so the window's thread may call only `is_given`.
"""

import logging
import os
from typing import TYPE_CHECKING

from reader.assistant.setup import KEY_VARIABLE, Server, Setup, address_in_environment
from reader.system import ModelError

if TYPE_CHECKING:
    from keyring.backend import KeyringBackend

_SERVICE = "Abstract Reader"
_for_this_run: dict[str, str] = {}  # by origin


def _keyring() -> "KeyringBackend | None":
    """The system's own, and no add-on that would keep the key in a plain file."""
    import keyring
    from keyring.core import recommended

    chosen = keyring.get_keyring()
    return next(filter(recommended, getattr(chosen, "backends", [chosen])), None)


def keep(server: Server, key: str) -> bool:
    """False if the key lasts only for this run."""
    _for_this_run[server.origin] = key
    try:
        if ring := _keyring():
            ring.set_password(_SERVICE, server.origin, key)
    except Exception as error:  # each system's keyring has errors of its own
        logging.getLogger(__name__).warning("The keyring took no key: %s", type(error).__name__)
        return False
    return ring is not None


def is_given(server: Server, setup: Setup) -> bool:
    return server.origin in (*_for_this_run, *setup.keyed)


def forget_all(setup: Setup) -> None:
    _for_this_run.clear()
    try:
        for origin in setup.keyed:
            if (ring := _keyring()) and ring.get_password(_SERVICE, origin):
                ring.delete_password(_SERVICE, origin)
    except Exception as error:
        raise _refusal(error) from error


def _refusal(error: Exception) -> ModelError:
    return ModelError(
        "The system’s keyring did not open ({cause}). Unlock it, and try again.",
        cause=type(error).__name__,
    )


def key_for(server: Server, setup: Setup) -> str:
    """The environment's key goes only with its address, as the saved server may be another's."""
    if address_in_environment():
        return os.environ.get(KEY_VARIABLE, "")
    if server.origin in _for_this_run or server.origin not in setup.keyed:
        return _for_this_run.get(server.origin, "")
    try:
        return ((ring := _keyring()) and ring.get_password(_SERVICE, server.origin)) or ""
    except Exception as error:
        raise _refusal(error) from error
