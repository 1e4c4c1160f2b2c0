"""Deciding whether a library may sync through a folder, and with whom. In doubt, it asks."""

import secrets
from functools import cached_property
from pathlib import Path

from reader.store import Store, backups, membership, starters
from reader.sync import batches, groups, ledger, places, questions, rows, seen_files, writers
from reader.sync.consent import Answer, Question
from reader.sync.facts import JOINED, LIBRARY
from reader.sync.folder import Folder
from reader.sync.groups import Group
from reader.system import Message, ReaderError, mounts


class Admission:
    """The questions before one sync. Nothing is written until each has its answer."""

    def __init__(self, store: Store, folder: Folder, answer: Answer, *, is_named: bool) -> None:
        """`is_named` says that the user has just named the folder, even if it is the usual one."""
        self._store, self._folder, self._answer, self._is_named = store, folder, answer, is_named
        self._is_new = folder.path != places.remembered(store.paths)
        self._place = str(store.paths.folder.resolve())
        with store.reading():
            self._state = state = membership.state(store.db)
            self._names = membership.names(store.db)
            # With no state, the backup is from before its first sync, or is another library's.
            self._is_restored = state.epoch != store.state().epoch if state else not self._is_new
        self._is_answer_spent = False  # one yes is never taken for two questions
        self.has_joined = False
        self.notices: list[str] = []

    @cached_property
    def survey(self) -> groups.Survey:
        db = self._store.db
        with self._store.reading():
            names, known = membership.names(db), seen_files.known(db)
        if self._is_new:  # release 2's computers are one group only within one folder
            names.discard(batches.RELEASE_2)
        return groups.survey(self._folder, names, known)

    def obstacle(self) -> Question | None:
        """The question that stops this sync, or None once the library is a member here."""
        if self._answer.keeps_restored and not self._replaced:
            raise ReaderError(questions.NOTHING_TO_KEEP)
        is_in_place = self._state and self._state.place == self._place and self._names
        if is_in_place and self._folder.was_used and not (self._is_new or self._is_restored):
            return None
        own, strangers, _ = self.survey
        is_at_home = self._names and not (self._is_new or self._is_restored or self._is_copy)
        if strangers and not (own.files or is_at_home or self._replaced):
            return self._join(strangers, is_merger=False)
        # A copy that is given a folder of its own becomes another library.
        is_afresh = not self._names or (self._is_copy and self._is_new and not own.files)
        if doubts := self._doubts(is_afresh):
            if not (self._answer.goes_on or self._answer.keeps_restored):
                # Asked as one, under the last one's topic, as only that may offer a choice.
                return doubts[-1]._replace(lines=[line for each in doubts for line in each.lines])
            self._is_answer_spent = True
        self._admit(is_afresh)
        return None

    def offer(self) -> Question | None:
        """Ask a member whether to join the folder's other groups, or join one if it agreed."""
        if self.survey.strangers:
            self._join(self.survey.strangers, is_merger=True)
        own, strangers, _ = self.survey
        if own.names != self._store.read(membership.names):
            with self._store.writing():
                membership.set_names(self._store.db, own.names)
        return self._to_join(strangers, is_merger=True) if strangers else None

    # What has happened to the library

    @cached_property
    def _is_copy(self) -> bool:
        if not (self._state and self._names) or self._state.place == self._place or self._replaced:
            return False
        # Release 2 did not record the place. But the original's id is then kept on this computer,
        # under another path.
        met = {file.writer for file in self._store.read(seen_files.known).values()}
        return bool(self._state.place) or writers.is_kept_for_another(self._store.paths, met)

    @cached_property
    def _replaced(self) -> Path | None:
        """The backup of the library from before a restore, if that restore can be kept."""
        if not self._is_restored or self._is_new:
            return None
        from reader.sync import rollback

        return rollback.replaced_library(self._store, self._place)

    def _other_computers(self) -> list[str]:
        """The names of the other computers that this library has synced with."""
        with self._store.reading():
            state = membership.state(self._store.db)
            return seen_files.computers(self._store.db, state.writer if state else "")

    def _doubts(self, is_afresh: bool) -> list[Question]:
        store, path, doubts = self._store, self._folder.path, []
        if self._is_copy and not is_afresh:
            doubts.append(questions.after_copy(path))
        if not self.survey.own.files and (doubt := self._doubt_about_folder(is_afresh)):
            doubts.append(doubt)
        if self._is_restored and not (is_afresh and self._is_new):
            from reader.sync import rollback

            at_stake = rollback.at_stake(store, self._replaced) if self._replaced else None
            doubts.append(questions.after_restore(path, at_stake))
        return doubts

    def _doubt_about_folder(self, is_afresh: bool) -> Question | None:
        """What to ask about a folder that shows no batch of the library's group, if anything."""
        folder = self._folder
        if not (is_afresh or self._is_new):
            # Named anew, the very directory that it last wrote to is filled again. A mount point
            # without its disk is another directory.
            is_refill = self._is_named and self._state and self._state.inode == folder.inode
            return None if folder.was_used or is_refill else questions.when_emptied(folder.path)
        if self.survey.unread:
            return questions.when_unreadable(folder.path, self.survey.unread)
        if mounts.is_bare_mount_point(folder.path):
            return questions.when_unmounted(folder.path)
        if not folder.was_used and (used := folder.used_nearby()):
            return questions.when_beside(folder.path, used)
        others = [] if is_afresh else self._other_computers()
        return questions.when_elsewhere(folder.path, others) if others else None

    def _admit(self, is_afresh: bool) -> None:
        store = self._store
        if self._replaced and self._answer.keeps_restored:
            from reader.sync import rollback

            self.notices += rollback.keep_restored(store, self._replaced)
            vars(self).pop("survey")
        names = set() if is_afresh else self.survey.own.names
        if self._is_new or not names - {batches.RELEASE_2}:
            self._enter(names, afresh=is_afresh)
        else:
            with store.writing():
                membership.confirm(store.db, self._place)

    # Joining

    def _join(self, strangers: list[Group], *, is_merger: bool) -> Question | None:
        """Join the group that the answer names, or else return the question.

        In a merger, the library's own group comes along. Otherwise the library leaves that.
        """
        if not (group := self._chosen(strangers)):
            return self._to_join(strangers, is_merger=is_merger)
        own = self.survey.own
        is_alone = not own.computers.keys() - {writers.writer_of(self._store.paths).id}
        names = group.names | own.names if is_merger else group.names
        self._enter(names, group, afresh=is_alone or not is_merger)
        if is_merger and is_alone:  # our old batches would tell the group of what was deleted
            for name in own.files:
                self._folder.remove(name)
        self._is_answer_spent = True
        return None

    def _to_join(self, strangers: list[Group], *, is_merger: bool) -> Question:
        # The computers that a restored library or a copy knows of may be someone else's.
        is_itself = not (self._is_restored or self._is_copy)
        others = self._other_computers() if is_merger or is_itself else []
        path = self._folder.path
        return self._store.read(questions.to_join, path, strangers, others, is_merger=is_merger)

    def _chosen(self, strangers: list[Group]) -> Group | None:
        """The one group to join. Several would unite libraries whose owners were not asked."""
        name = self._answer.group
        if self._is_answer_spent or not (self._answer.joins or self._has_nothing_to_send()):
            return None
        called = [group for group in strangers if not name or group.is_called(name)]
        if not called:
            raise ReaderError(questions.no_such_group(self._folder.path, name))
        return called[0] if len(called) == 1 else None

    def _has_nothing_to_send(self) -> bool:
        """Whether joining can leak nothing: the library is empty, and syncs with nobody yet."""
        db, own = self._store.db, writers.writer_of(self._store.paths).id
        with self._store.reading():
            return not (
                self._is_restored
                or self.survey.own.computers.keys() - {own}
                or ledger.has_facts(db)
                or any(rows.of_library(db).values())
                or db.table("papers").count > len(starters.unsent(db))
            )

    def _enter(self, names: set[str], joined: Group | None = None, afresh: bool = False) -> None:
        """Take on a group's names. `afresh` drops all facts, which tell of deleted notes too."""
        store = self._store
        label = joined and Message("Join {computers}", computers=joined.members)
        backups.make(store.db, store.paths, "before-sync")
        own = writers.writer_of(store.paths).id
        if any(own in group.computers for group in self.survey.strangers if group is not joined):
            writers.renewed(store.paths)  # the old id's subfolder stays with the group that we left
        with store.writing(label or "") as transaction:
            if afresh:
                membership.leave(store.db)
            elif joined:
                ledger.say_once(store.db, LIBRARY, JOINED, joined.name)
            is_nameless = not names - {batches.RELEASE_2}
            membership.set_names(store.db, names | {secrets.token_hex(8)} if is_nameless else names)
            membership.confirm(store.db, self._place)
            transaction.from_sync = joined is not None
        places.remember(store.paths, self._folder.path)
        self._is_new, self.has_joined = False, joined is not None
        vars(self).pop("survey")
