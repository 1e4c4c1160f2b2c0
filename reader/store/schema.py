"""The tables, as the migrations that build them. A released migration never changes."""

import hashlib

from sqlite_utils import Database, Migrations

from reader.formats.identifiers import fingerprint, title_key
from reader.markup.hypertext import may_have_markup
from reader.store import format_3

FORMAT_VERSION = 3
APPLICATION_ID = int.from_bytes(b"AbRd")

migrations = Migrations("reader")

_PAPER = "paper_id INTEGER NOT NULL REFERENCES papers(id) ON DELETE CASCADE"
_ONE_PER_PAPER = "paper_id INTEGER PRIMARY KEY REFERENCES papers(id) ON DELETE CASCADE"


@migrations()
def version_1(db: Database) -> None:
    for statement in (
        # One row. `epoch` changes when a backup is restored, which outdates index and cache.
        # `revision` counts writes; `papers_revision` is that of the last one to `papers`.
        """CREATE TABLE state (
            epoch TEXT NOT NULL, revision INTEGER NOT NULL, papers_revision INTEGER NOT NULL)""",
        "INSERT INTO state VALUES (lower(hex(randomblob(16))), 0, 0)",
        # Lists are JSON. The abstract is last, so that reading other columns can skip it.
        """CREATE TABLE papers (
            id INTEGER PRIMARY KEY AUTOINCREMENT,
            added_at TEXT NOT NULL DEFAULT CURRENT_TIMESTAMP,
            title TEXT NOT NULL, venue TEXT NOT NULL, year INTEGER,
            presentation TEXT NOT NULL, code_url TEXT NOT NULL,
            provisional_title INTEGER NOT NULL, provisional_abstract INTEGER NOT NULL,
            edited TEXT NOT NULL, authors TEXT NOT NULL, keywords TEXT NOT NULL,
            url TEXT NOT NULL, pdf_url TEXT NOT NULL,
            doi TEXT NOT NULL, arxiv_id TEXT NOT NULL, openreview_id TEXT NOT NULL,
            kind TEXT NOT NULL, container TEXT NOT NULL, volume TEXT NOT NULL,
            issue TEXT NOT NULL, pages TEXT NOT NULL, publisher TEXT NOT NULL,
            citation_key TEXT NOT NULL, abstract TEXT NOT NULL)""",
        "CREATE INDEX papers_by_venue ON papers (venue, year, presentation, code_url)",
        "CREATE INDEX papers_by_citation_key ON papers (citation_key COLLATE NOCASE)",
        # Not unique: different papers do share a DOI or an abstract.
        f"""CREATE TABLE identifiers (
            {_PAPER}, key TEXT NOT NULL, PRIMARY KEY (paper_id, key)) WITHOUT ROWID""",
        "CREATE INDEX identifiers_by_key ON identifiers (key)",
        f"CREATE TABLE stars ({_ONE_PER_PAPER})",
        # A merged duplicate names the paper that took its place.
        f"CREATE TABLE trash ({_ONE_PER_PAPER}, merged_into INTEGER REFERENCES papers(id))",
        # An unread paper has no row.
        f"""CREATE TABLE statuses (
            {_ONE_PER_PAPER}, status TEXT NOT NULL CHECK (status IN ('read', 'dismissed')))""",
        # `key` is the name without case. `pin` is the tag's number key, or 0.
        """CREATE TABLE tags (
            key TEXT PRIMARY KEY, name TEXT NOT NULL, colour TEXT NOT NULL,
            pin INTEGER NOT NULL) WITHOUT ROWID""",
        f"""CREATE TABLE paper_tags (
            {_PAPER}, tag TEXT NOT NULL REFERENCES tags(key) DEFERRABLE INITIALLY DEFERRED,
            PRIMARY KEY (paper_id, tag)) WITHOUT ROWID""",
        "CREATE INDEX paper_tags_by_tag ON paper_tags (tag)",
        # An empty note has no row.
        f"CREATE TABLE notes ({_ONE_PER_PAPER}, text TEXT NOT NULL)",
        f"""CREATE TABLE note_versions (
            id INTEGER PRIMARY KEY, {_PAPER}, replaced_at REAL NOT NULL, text TEXT NOT NULL)""",
        "CREATE INDEX note_versions_by_paper ON note_versions (paper_id)",
        f"""CREATE TABLE highlights (
            {_PAPER}, quote TEXT NOT NULL, prefix TEXT NOT NULL, suffix TEXT NOT NULL,
            colour TEXT NOT NULL, comment TEXT NOT NULL,
            PRIMARY KEY (paper_id, quote, prefix, suffix)) WITHOUT ROWID""",
        "CREATE TABLE saved_searches (name TEXT PRIMARY KEY, query TEXT NOT NULL) WITHOUT ROWID",
        "CREATE TABLE watch_words (word TEXT PRIMARY KEY) WITHOUT ROWID",
        # The last write that touched each paper or its marks.
        f"""CREATE TABLE revisions (
            {_ONE_PER_PAPER}, revision INTEGER NOT NULL,
            changed_at TEXT NOT NULL DEFAULT CURRENT_TIMESTAMP)""",
        "CREATE INDEX revisions_in_order ON revisions (revision)",
        # Papers whose fields, note or highlights changed since they were indexed.
        f"CREATE TABLE index_queue ({_ONE_PER_PAPER}, revision INTEGER NOT NULL)",
        f"PRAGMA application_id = {APPLICATION_ID}",
        "PRAGMA user_version = 1",
    ):
        db.execute(statement)


def _derived_uid(*facts: object) -> str:
    return hashlib.blake2b("\x1f".join(map(str, facts)).encode(), digest_size=16).hexdigest()


@migrations()
def version_2(db: Database) -> None:
    # From the library's random epoch, so that a backup or a copy of it gets the same uids.
    db.conn.create_function("derived_uid", -1, _derived_uid)
    for statement in (
        # The logical clock of the last write. See clocks.py.
        "ALTER TABLE state ADD COLUMN clock INTEGER NOT NULL DEFAULT 0",
        # Outlives its paper as a tombstone. `clock` is when the paper came, or was removed.
        """CREATE TABLE identities (
            paper_id INTEGER PRIMARY KEY, uid TEXT NOT NULL, clock INTEGER NOT NULL DEFAULT 0,
            removed INTEGER NOT NULL DEFAULT 0)""",
        """INSERT INTO identities (paper_id, uid)
            SELECT id, derived_uid(epoch, id, added_at, citation_key) FROM papers, state""",
        "CREATE UNIQUE INDEX identities_by_uid ON identities (uid) WHERE removed = 0",
        # The last change to a field or, with the field "", when a row was made or removed.
        # `item` is the rest of the row's key. A row that is no paper's has the paper 0.
        """CREATE TABLE clocks (
            paper_id INTEGER NOT NULL, table_name TEXT NOT NULL, item TEXT NOT NULL,
            field TEXT NOT NULL, clock INTEGER NOT NULL,
            PRIMARY KEY (paper_id, table_name, item, field)) WITHOUT ROWID""",
        # An undo or redo names its `origin`, the operation that the user first did. `papers` are
        # those that changed, and `listed` all that an import named. `from_sync` says that the
        # origin came from another computer. See journal.py for the roles and encodings.
        """CREATE TABLE operations (
            id INTEGER PRIMARY KEY AUTOINCREMENT,
            time TEXT NOT NULL DEFAULT CURRENT_TIMESTAMP, clock INTEGER NOT NULL,
            role TEXT NOT NULL, origin INTEGER, undone INTEGER NOT NULL DEFAULT 0,
            from_sync INTEGER NOT NULL DEFAULT 0,
            label TEXT NOT NULL, papers TEXT NOT NULL, added TEXT NOT NULL, listed TEXT,
            steps BLOB NOT NULL)""",
        # The papers that an operation removed, in batches, for its undo.
        """CREATE TABLE remains (
            operation INTEGER NOT NULL REFERENCES operations(id) ON DELETE CASCADE,
            papers BLOB NOT NULL)""",
        "CREATE INDEX remains_by_operation ON remains (operation)",
        "ALTER TABLE highlights RENAME TO highlights_1",
        f"""CREATE TABLE highlights (
            {_PAPER}, uid TEXT NOT NULL, quote TEXT NOT NULL, prefix TEXT NOT NULL,
            suffix TEXT NOT NULL, colour TEXT NOT NULL, comment TEXT NOT NULL,
            page INTEGER, pdf TEXT NOT NULL DEFAULT '', rects TEXT NOT NULL DEFAULT '[]',
            offset INTEGER NOT NULL DEFAULT 0,
            PRIMARY KEY (paper_id, uid)) WITHOUT ROWID""",
        """CREATE INDEX highlights_by_top ON highlights
            (paper_id, page, json_extract(rects, '$[0][4]')) WHERE page IS NOT NULL""",
        "CREATE INDEX highlights_by_pdf ON highlights (pdf) WHERE page IS NOT NULL",
        """INSERT INTO highlights (paper_id, uid, quote, prefix, suffix, colour, comment)
            SELECT paper_id, derived_uid(uid, quote, prefix, suffix),
                quote, prefix, suffix, colour, comment
            FROM highlights_1 JOIN identities USING (paper_id)""",
        "DROP TABLE highlights_1",
        # `text` is now what lies between the start and end that it shares with the next version.
        "ALTER TABLE note_versions ADD COLUMN head INTEGER NOT NULL DEFAULT 0",
        "ALTER TABLE note_versions ADD COLUMN tail INTEGER NOT NULL DEFAULT 0",
        # These two lose their foreign key, as readers and the index must hear of removed papers.
        "ALTER TABLE revisions RENAME TO revisions_1",
        """CREATE TABLE revisions (
            paper_id INTEGER PRIMARY KEY, revision INTEGER NOT NULL,
            changed_at TEXT NOT NULL DEFAULT CURRENT_TIMESTAMP)""",
        "INSERT INTO revisions SELECT * FROM revisions_1",
        "DROP TABLE revisions_1",
        "CREATE INDEX revisions_in_order ON revisions (revision)",
        "ALTER TABLE index_queue RENAME TO index_queue_1",
        "CREATE TABLE index_queue (paper_id INTEGER PRIMARY KEY, revision INTEGER NOT NULL)",
        "INSERT INTO index_queue SELECT * FROM index_queue_1",
        "DROP TABLE index_queue_1",
        # Or removing each paper would read the whole Trash.
        "CREATE INDEX trash_by_survivor ON trash (merged_into) WHERE merged_into IS NOT NULL",
        "CREATE INDEX papers_with_summary ON papers (id) WHERE provisional_abstract",
        # The reading queue. Moving a paper gives it a place between two others.
        """ALTER TABLE stars ADD COLUMN stage TEXT NOT NULL DEFAULT 'to-read'
            CHECK (stage IN ('to-read', 'reading', 'finished'))""",
        "ALTER TABLE stars ADD COLUMN place REAL NOT NULL DEFAULT 0",
        "UPDATE stars SET place = paper_id",
        "CREATE INDEX stars_in_order ON stars (place)",
        "ALTER TABLE tags ADD COLUMN note TEXT NOT NULL DEFAULT ''",
        # The user's part of the glossary. Each side is names with "; " between them.
        """CREATE TABLE terms (
            english TEXT NOT NULL, chinese TEXT NOT NULL,
            PRIMARY KEY (english, chinese)) WITHOUT ROWID""",
        "ALTER TABLE papers ADD COLUMN name_parts TEXT NOT NULL DEFAULT '{}'",
        "ALTER TABLE papers ADD COLUMN second_hand INTEGER NOT NULL DEFAULT 0",
        # `key` is the same for every spelling of the query. Times are in seconds since 1970.
        """CREATE TABLE follows (
            key TEXT PRIMARY KEY, query TEXT NOT NULL, name TEXT NOT NULL,
            began INTEGER NOT NULL) WITHOUT ROWID""",
        f"""CREATE TABLE arrivals (
            {_PAPER}, follow TEXT NOT NULL, PRIMARY KEY (paper_id, follow)) WITHOUT ROWID""",
        # These two are outside the history. See `Position` in follows.py for the columns.
        """CREATE TABLE follow_positions (
            key TEXT NOT NULL, began INTEGER NOT NULL, start INTEGER NOT NULL,
            reached INTEGER NOT NULL, floor INTEGER, tried INTEGER NOT NULL,
            refreshed INTEGER NOT NULL, PRIMARY KEY (key, began)) WITHOUT ROWID""",
        # The keys of the papers that no follow may bring: they came once, or were deleted.
        "CREATE TABLE seen (key TEXT PRIMARY KEY) WITHOUT ROWID",
        f"""CREATE TABLE pdfs (
            {_PAPER}, sha256 TEXT NOT NULL, name TEXT NOT NULL, size INTEGER NOT NULL,
            pages INTEGER NOT NULL, place INTEGER NOT NULL,
            PRIMARY KEY (paper_id, sha256)) WITHOUT ROWID""",
        # Outside the history, but with clocks. See `Reading` in pdfs.py for the columns.
        f"""CREATE TABLE readings (
            {_PAPER}, sha256 TEXT NOT NULL, page INTEGER NOT NULL, top REAL NOT NULL,
            read_at REAL NOT NULL, PRIMARY KEY (paper_id, sha256)) WITHOUT ROWID""",
        # For counting conflicts. SQLite uses them only for the very SQL of `conflicts.condition`.
        """CREATE INDEX notes_in_conflict ON notes (paper_id)
            WHERE instr(char(10) || text, char(10) || '▼▼ ')""",
        """CREATE INDEX comments_in_conflict ON highlights (paper_id)
            WHERE instr(char(10) || comment, char(10) || '▼▼ ')""",
        # One row from the first sync on: the state of the library whose changes are all facts.
        # An epoch that is not the library's shows that a backup was restored.
        "CREATE TABLE sync_state (epoch TEXT NOT NULL, revision INTEGER NOT NULL)",
        # `batch` is the digest of a file in the sync folder that holds the fact, or null if it has
        # yet to be sent. `value` is JSON, which for the kind "record" is compressed with zlib.
        """CREATE TABLE sync_facts (
            subject TEXT NOT NULL, kind TEXT NOT NULL, item TEXT NOT NULL, field TEXT NOT NULL,
            clock INTEGER NOT NULL, batch TEXT, value NOT NULL,
            UNIQUE (subject, kind, item, field))""",
        "CREATE INDEX sync_facts_by_batch ON sync_facts (batch)",
        "CREATE INDEX sync_facts_of_trash ON sync_facts (subject) WHERE kind = 'trash'",
        # The uids of one paper share the least of them as `root`, and their `paper_id`, which
        # outlives the paper. `origin` stands for the libraries that gave the uids.
        """CREATE TABLE sync_papers (
            uid TEXT PRIMARY KEY, root TEXT NOT NULL, paper_id INTEGER, origin TEXT)
            WITHOUT ROWID""",
        "CREATE INDEX sync_papers_by_root ON sync_papers (root)",
        "CREATE INDEX sync_papers_by_id ON sync_papers (paper_id)",
        # The sync folder's files that were read or written. `name` is null once one has gone.
        """CREATE TABLE sync_files (
            name TEXT UNIQUE, size INTEGER NOT NULL, changed INTEGER NOT NULL,
            digest TEXT NOT NULL, writer TEXT NOT NULL, computer TEXT NOT NULL)""",
        "CREATE INDEX sync_files_by_digest ON sync_files (digest)",
        "PRAGMA user_version = 2",
    ):
        db.execute(statement)
    _add_keys_without_markup(db)


def _add_keys_without_markup(db: Database) -> None:
    """Add keys that ignore HTML, whose letters format 1 took for part of a title or abstract."""
    for field, key_of in (("title", title_key), ("abstract", fingerprint)):
        texts = db.execute(f"SELECT id, {field} FROM papers WHERE NOT provisional_{field}")
        keys = [(paper_id, key_of(text)) for paper_id, text in texts if may_have_markup(text)]
        db.conn.executemany("INSERT OR IGNORE INTO identifiers (paper_id, key) VALUES (?, ?)", keys)


@migrations()
def version_3(db: Database) -> None:
    for statement in (
        # A paper's keys besides its main one. See citation_keys.py.
        f"""CREATE TABLE citation_keys (
            {_PAPER}, key TEXT NOT NULL, PRIMARY KEY (paper_id, key)) WITHOUT ROWID""",
        "CREATE INDEX citation_keys_by_key ON citation_keys (key COLLATE NOCASE)",
        # `folded` is the key in lower case. See reserved_keys.py for the roles.
        """CREATE TABLE reserved_keys (
            folded TEXT PRIMARY KEY, key TEXT NOT NULL, uid TEXT NOT NULL, role INTEGER NOT NULL)
            WITHOUT ROWID""",
        # `identifiers` has one a line, and `details` is JSON.
        """CREATE TABLE gone_papers (
            uid TEXT PRIMARY KEY, was_trashed INTEGER NOT NULL, identifiers TEXT NOT NULL,
            details TEXT NOT NULL)""",
        # The epoch of the library that this one took the place of, when it was restored.
        "ALTER TABLE state ADD COLUMN replaced_epoch TEXT NOT NULL DEFAULT ''",
        # See membership.py for these, and claims.py for the last table.
        "ALTER TABLE sync_state ADD COLUMN place TEXT NOT NULL DEFAULT ''",
        "ALTER TABLE sync_state ADD COLUMN writer TEXT NOT NULL DEFAULT ''",
        "ALTER TABLE sync_state ADD COLUMN inode TEXT NOT NULL DEFAULT ''",
        "CREATE TABLE sync_groups (name TEXT PRIMARY KEY) WITHOUT ROWID",
        # The computers that have synced so far are a group, which goes by their writers' ids.
        """INSERT INTO sync_groups SELECT writer FROM sync_files WHERE writer != ''
            UNION SELECT 'release 2' FROM sync_state""",
        # Or what a command received would pass for the joining of a group.
        "UPDATE operations SET role = 'aside' WHERE from_sync AND role = 'do'",
        # The first arrival stands for the join, so that its undo leaves the group. See journal.py.
        """UPDATE operations SET from_sync = 2
            WHERE id = (SELECT min(id) FROM operations WHERE from_sync AND origin IS NULL)
            AND EXISTS (SELECT 1 FROM operations WHERE id = 1)""",
        f"""CREATE TABLE claims (
            {_PAPER}, claimant TEXT NOT NULL, PRIMARY KEY (paper_id, claimant)) WITHOUT ROWID""",
        """INSERT OR IGNORE INTO claims SELECT paper_id, value
            FROM sync_papers, json_each(replace(json_array(origin), ' ', '","'))
            WHERE instr(origin, ' ') AND paper_id IN (SELECT id FROM papers)
            AND paper_id NOT IN (SELECT paper_id FROM arrivals)""",
        "PRAGMA user_version = 3",
    ):
        db.execute(statement)
    format_3.reserve_keys_in_history(db)
    format_3.respell_arxiv_keys(db)
    format_3.find_personal_keywords(db)


@migrations()
def version_3_flags_and_kinds(db: Database) -> None:
    db.execute(
        f"""CREATE TABLE flags (
            {_PAPER}, flag TEXT NOT NULL, PRIMARY KEY (paper_id, flag)) WITHOUT ROWID"""
    )
    db.execute("CREATE INDEX flags_by_flag ON flags (flag)")
    db.execute("ALTER TABLE highlights ADD COLUMN kind TEXT NOT NULL DEFAULT 'text'")
    format_3.move_flags(db)
    format_3.rewrite_history(db, format_3.convert_highlights(db))


@migrations()
def version_3_areas(db: Database) -> None:
    for statement in (
        "ALTER TABLE highlights ADD COLUMN picture TEXT NOT NULL DEFAULT ''",
        "ALTER TABLE highlights ADD COLUMN page_label TEXT NOT NULL DEFAULT ''",
        "CREATE TABLE unlabelled_pdfs (pdf TEXT PRIMARY KEY) WITHOUT ROWID",  # see page_labels.py
        "INSERT INTO unlabelled_pdfs SELECT DISTINCT pdf FROM highlights WHERE pdf != ''",
    ):
        db.execute(statement)


@migrations()
def version_3_mine(db: Database) -> None:
    db.execute(f"CREATE TABLE mine ({_ONE_PER_PAPER}, since INTEGER)")  # see mine.py
    format_3.derive_mine(db)


@migrations()
def version_3_unread(db: Database) -> None:
    db.execute(f"CREATE TABLE kept_unread ({_ONE_PER_PAPER})")  # see unread.py
    format_3.keep_marked_unread(db)


@migrations()
def version_3_entries(db: Database) -> None:
    db.execute("ALTER TABLE papers ADD COLUMN editors TEXT NOT NULL DEFAULT '[]'")
    db.execute("ALTER TABLE papers ADD COLUMN bibtex TEXT NOT NULL DEFAULT '{}'")


@migrations()
def version_3_tag_notes(db: Database) -> None:
    for statement in (
        # As `note_versions`. These two outlive their tag: see tag_versions.py.
        """CREATE TABLE tag_note_versions (
            id INTEGER PRIMARY KEY, tag TEXT NOT NULL, replaced_at REAL NOT NULL,
            head INTEGER NOT NULL DEFAULT 0, tail INTEGER NOT NULL DEFAULT 0,
            text TEXT NOT NULL)""",
        "CREATE INDEX tag_note_versions_by_tag ON tag_note_versions (tag)",
        "CREATE TABLE moved_tag_notes (tag TEXT PRIMARY KEY, heir TEXT NOT NULL) WITHOUT ROWID",
    ):
        db.execute(statement)
