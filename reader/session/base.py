"""What every part of a session needs: the store, labelled writes and the daily backup."""

import logging
from collections.abc import Callable
from contextlib import AbstractContextManager, nullcontext
from datetime import date
from pathlib import Path

from reader.store import Change, State, Store, backups
from reader.system import Message, Progress, ReaderError, no_progress


def _log_backup_failure(error: ReaderError) -> None:
    logging.getLogger(__name__).warning("The daily backup failed. %s", error)


def _unseen(activity: str) -> AbstractContextManager[Progress]:
    return nullcontext(no_progress)


class Base:
    def __init__(self, store: Store, *, does_chores: bool = True) -> None:
        self.store = store  # for this package alone: the window and the commands call methods
        self.paths = store.paths
        self.on_backup_failure = _log_backup_failure
        # Shows the progress of an activity that a query sets off, for a caller that waits.
        self.showing: Callable[[str], AbstractContextManager[Progress]] = _unseen
        self._does_chores = does_chores
        self._backed_up_on: date | None = None

    @property
    def is_read_only(self) -> bool:
        return self.store.is_read_only

    def sign_as_assistant(self) -> None:
        """From now on, the history tells this session's steps from the user's own."""
        self.store.signed = lambda step: Message("Assistant: {step}", step=step)

    def state(self) -> State:
        return self.store.state()

    def check_in_place(self) -> None:
        """Raise if the library has been moved or deleted since it was opened."""
        self.store.check_in_place()

    def _write(self, label: str, operation: Callable[..., object], *arguments: object) -> Change:
        self._before_writing()
        return self.store.write(lambda transaction: operation(transaction, *arguments), label)

    def _before_writing(self) -> None:
        if not self._does_chores or self._backed_up_on == date.today():
            return
        self.store.check_in_place()
        if self.store.state().revision and not self.store.is_read_only:
            self._backed_up_on = date.today()
            try:
                self.back_up_daily()
            except ReaderError as error:  # the write itself may still fit
                self.on_backup_failure(error)

    def back_up(self, reason: backups.Reason = "manual") -> Path:
        self._before_backing_up()
        return backups.make(self.store.db, self.store.paths, reason)

    def _before_backing_up(self) -> None:
        self.store.check_in_place()
        self.store.state()  # follows a file that has taken the library's place
        if self.store.paths.sync_setting.exists() and not self.store.is_read_only:
            from reader.sync import outbox, writers

            # Record its changes as facts first. If this backup were restored without them, its
            # notes would conflict with their own later versions.
            outbox.capture(self.store, writers.writer_of(self.store.paths))

    def back_up_daily(self) -> None:
        if self._needs_daily_backup():
            self.back_up("daily")

    def _needs_daily_backup(self) -> bool:
        """A library that was never written to needs no backup."""
        return self.store.state().revision > 0 and backups.daily_is_due(self.store.paths)
