"""Deciding whether a library may sync through a folder, and with whom. In doubt, it asks."""

import secrets
from functools import cached_property

from reader import mounts
from reader.errors import ReaderError
from reader.messages import Message
from reader.store import Store, backups, membership, starters
from reader.sync import batches, files, groups, ledger, places, questions, rows, writers
from reader.sync.consent import NO_ANSWER, Answer, Question, Topic
from reader.sync.folder import Folder
from reader.sync.groups import Group


class Admission:
    def __init__(self, store: Store, folder: Folder, answer: Answer, *, is_named: bool) -> None:
        """`is_named` says that the user has just named the folder, which may be the usual one."""
        self._store, self._folder, self._answer, self._is_named = store, folder, answer, is_named
        self._is_new = folder.path != places.remembered(store.paths)
        self._place = str(store.paths.folder.resolve())
        self.notices: list[str] = []

    @cached_property
    def survey(self) -> groups.Survey:
        db = self._store.db
        with self._store.reading():
            names, known = membership.names(db), files.known(db)
        if self._is_new:  # release 2's computers are one group only within one folder
            names.discard(batches.RELEASE_2)
        return groups.survey(self._folder, names, known)

    def obstacle(self) -> Question | None:
        """What must be answered first. With None, the library is now a member in this folder."""
        if question := self._after_restore() or self._after_copy():
            return question
        with self._store.reading():
            names = membership.names(self._store.db)
        is_member = bool(names)
        if names - {batches.RELEASE_2} and not self._is_new and self._folder.was_used:
            return None
        own, strangers, _ = self.survey
        if strangers and not own.files:
            if not (group := self._chosen(strangers)):
                return self._to_join(strangers)
            self._enter(group.names, joined=group, afresh=True)
        elif not own.files and (question := self._doubt_about_folder(is_member)):
            return question
        else:
            self._enter(own.names, afresh=not is_member)
        return None

    def offer(self) -> Question | None:
        """For a member: the other groups that it could become one with, unless it now does."""
        own, strangers, _ = self.survey
        if strangers and (group := self._chosen(strangers)):
            self._enter(own.names | group.names, joined=group)
            own, strangers, _ = self.survey
        with self._store.reading():
            has_more_names = own.names != membership.names(self._store.db)
        if has_more_names:
            with self._store.writing():
                membership.set_names(self._store.db, own.names)
        return self._to_join(strangers) if strangers else None

    def _to_join(self, strangers: list[Group]) -> Question:
        with self._store.reading():
            return questions.to_join(self._store.db, self._folder.path, strangers)

    def _agrees(self, topic: Topic) -> bool:
        """Agreeing to go on with one's own computers is no agreement to join any others."""
        answer = self._answer
        if topic in answer.agreed and not answer.group:
            self._answer = answer._replace(agreed=answer.agreed - {"join"})
        return topic in answer.agreed

    def _after_restore(self) -> Question | None:
        store = self._store
        with store.reading():
            # With no state, the backup is from before its first sync, or is another library's.
            state = membership.state(store.db)
            is_restored = state.epoch != store.state().epoch if state else not self._is_new
            is_member = bool(membership.names(store.db))
        if not is_restored:
            if self._answer.keeps_restored:
                raise ReaderError(Message("No restored backup waits to be synced."))
            return None
        from reader.sync import rollback

        replaced = rollback.replaced_library(store)
        if replaced and self._answer.keeps_restored:
            self.notices += rollback.keep_restored(store, replaced)
            return None
        if not is_member and self.survey.strangers and not replaced:
            return None  # it is asked to join them, like any other library
        if not (self._agrees("restored") if is_member else "restored" in self._answer.agreed):
            return questions.after_restore(self._folder.path, replaced is not None)
        with store.writing():
            membership.accept_restore(store.db, self._place)
        return None

    def _after_copy(self) -> Question | None:
        store = self._store
        with store.reading():
            state, names = membership.state(store.db), membership.names(store.db)
            if not (state and names) or state.place == self._place:
                return None
            # Release 2 did not record the place. But the original's id is then kept on this
            # computer, under another path.
            met = {file.writer for file in files.known(store.db).values()}
        is_copy = bool(state.place) or writers.is_kept_for_another(store.paths, met)
        if is_copy and self._is_new and not self.survey.own.files:
            with store.writing():  # it goes its own way
                membership.leave(store.db)
            del self.survey
        elif is_copy and not self._agrees("copied"):
            return questions.after_copy(self._folder.path)
        else:
            with store.writing():
                membership.set_place(store.db, self._place)
        return None

    def _chosen(self, strangers: list[Group]) -> Group | None:
        """Never several: that would unite libraries whose owners were not asked."""
        answer = self._answer
        if "join" in answer.agreed or self._has_nothing_to_send():
            called = [group for group in strangers if group.is_called(answer.group)]
            if len(candidates := called if answer.group else strangers) == 1:
                self._answer = NO_ANSWER
                return candidates[0]
        return None

    def _has_nothing_to_send(self) -> bool:
        db, own = self._store.db, writers.writer_of(self._store.paths).id
        with self._store.reading():
            return not (
                self.survey.own.computers.keys() - {own}  # whose papers may be on their way
                or ledger.has_facts(db)
                or any(rows.of_library(db).values())
                or db.table("papers").count > len(starters.unsent(db))
            )

    def _doubt_about_folder(self, is_member: bool) -> Question | None:
        """For a folder that shows no batch of any library."""
        store, folder = self._store, self._folder
        if "absent" in self._answer.agreed:
            return None
        if self.survey.unread:
            return questions.when_unreadable(folder.path, self.survey.unread)
        with store.reading():
            state = membership.state(store.db)
            others = files.computers(store.db, state.writer if state else "")
        if is_member and not self._is_new:
            # The very folder that it has written to is no bare mount point.
            is_refill = self._is_named and state and state.inode == folder.inode
            return None if is_refill else questions.when_emptied(folder.path)
        if mounts.is_bare_mount_point(folder.path):
            return questions.when_unmounted(folder.path)
        return questions.when_elsewhere(folder.path, others) if others else None

    def _enter(self, names: set[str], joined: Group | None = None, afresh: bool = False) -> None:
        """`afresh` forgets an earlier group's facts, among which are deleted papers and notes."""
        store = self._store
        label = joined and Message("Join {computers}", computers=joined.members)
        backups.make(store.db, store.paths, "before-sync")
        own = writers.writer_of(store.paths).id
        if any(own in group.computers for group in self.survey.strangers if group is not joined):
            writers.renewed(store.paths)  # its subfolder stays with the group that it once left
        with store.writing(label or "") as transaction:
            if afresh:
                membership.leave(store.db)
            elif joined:
                ledger.say_joined(store.db, joined.name)
            is_nameless = not names - {batches.RELEASE_2}
            membership.set_names(store.db, names | {secrets.token_hex(8)} if is_nameless else names)
            membership.set_place(store.db, self._place)
            transaction.from_sync = joined is not None
        places.remember(store.paths, self._folder.path)
        self._is_new = False
        vars(self).pop("survey", None)
