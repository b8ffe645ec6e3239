"""The markbook's tables, and the steps from each format to the next."""

import sqlite3
from collections.abc import Sequence

from glunum.errors import GlunumError

# Ids are never used twice, so a tab that is out of date cannot reach another child's page.
_FIRST = """
CREATE TABLE settings (name TEXT PRIMARY KEY, value TEXT NOT NULL);
CREATE TABLE books (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    key TEXT NOT NULL UNIQUE,
    revision INTEGER NOT NULL DEFAULT 0,
    changed TEXT NOT NULL DEFAULT ''
);
CREATE TABLE classes (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    book INTEGER NOT NULL REFERENCES books ON DELETE CASCADE,
    name TEXT NOT NULL,
    quick INTEGER NOT NULL DEFAULT 0  -- it holds the pages that were added outside any class
);
CREATE TABLE pupils (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    book INTEGER NOT NULL,
    class INTEGER NOT NULL REFERENCES classes ON DELETE CASCADE,
    name TEXT NOT NULL,
    listed INTEGER NOT NULL DEFAULT 0,  -- its place on the roster, or 0 if it is not on it
    origin TEXT  -- a digest of the batch and the name that made it
);
CREATE TABLE assignments (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    book INTEGER NOT NULL,
    class INTEGER NOT NULL REFERENCES classes ON DELETE CASCADE,
    name TEXT NOT NULL,
    date TEXT NOT NULL,
    pages_each INTEGER NOT NULL DEFAULT 1,
    key_state TEXT NOT NULL DEFAULT ''  -- a digest of the sheet and the key as they now stand
);
CREATE TABLE sheet_pictures (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    book INTEGER NOT NULL,
    assignment INTEGER NOT NULL REFERENCES assignments ON DELETE CASCADE,
    role TEXT NOT NULL,  -- blank, key, or frame: the page as its questions' areas see it
    file TEXT NOT NULL,
    size JSON NOT NULL
);
CREATE TABLE questions (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    book INTEGER NOT NULL,
    assignment INTEGER NOT NULL REFERENCES assignments ON DELETE CASCADE,
    sheet_page INTEGER NOT NULL,
    area JSON NOT NULL,
    found_at JSON,  -- null if a person added it
    sum TEXT,
    read TEXT,
    doubt TEXT,
    typed TEXT,
    dispute TEXT,
    removed INTEGER NOT NULL DEFAULT 0
);
CREATE TABLE pages (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    book INTEGER NOT NULL,
    assignment INTEGER NOT NULL REFERENCES assignments ON DELETE CASCADE,
    pupil INTEGER REFERENCES pupils ON DELETE SET NULL,
    dealt INTEGER NOT NULL DEFAULT 0,  -- its pupil is a guess from its place in a stack
    name TEXT NOT NULL,
    page INTEGER,
    digest TEXT NOT NULL,
    upload INTEGER NOT NULL,
    error TEXT,
    file TEXT,
    facts JSON,
    key_state TEXT NOT NULL DEFAULT '',  -- that it was marked with
    revision INTEGER NOT NULL DEFAULT 0
);
CREATE TABLE problems (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    book INTEGER NOT NULL,
    page INTEGER NOT NULL REFERENCES pages ON DELETE CASCADE,
    question INTEGER REFERENCES questions ON DELETE SET NULL,
    position INTEGER NOT NULL,
    added INTEGER NOT NULL DEFAULT 0,
    hidden INTEGER NOT NULL DEFAULT 0,  -- kept for its correction, while its question is removed
    strip JSON NOT NULL,
    own JSON NOT NULL,  -- glunum's mark
    evidence JSON,
    correction JSON,
    shown JSON,  -- the mark that counts
    verdict TEXT  -- the same one's
);
CREATE TABLE batches (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    book INTEGER NOT NULL,
    assignment INTEGER NOT NULL REFERENCES assignments ON DELETE CASCADE,
    token TEXT NOT NULL,
    paths JSON NOT NULL,
    naming TEXT NOT NULL,
    pupil INTEGER REFERENCES pupils ON DELETE SET NULL
);
CREATE TABLE uploads (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    book INTEGER NOT NULL,
    batch INTEGER NOT NULL REFERENCES batches ON DELETE CASCADE,
    name TEXT NOT NULL,
    size INTEGER NOT NULL,
    stamp TEXT NOT NULL,
    file TEXT,
    received INTEGER NOT NULL DEFAULT 0,
    done INTEGER NOT NULL DEFAULT 0,
    pages INTEGER NOT NULL DEFAULT 1,
    attempts INTEGER NOT NULL DEFAULT 0
);
CREATE TABLE notices (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    book INTEGER NOT NULL,
    assignment INTEGER NOT NULL REFERENCES assignments ON DELETE CASCADE,
    text TEXT NOT NULL,
    UNIQUE (assignment, text)
);
CREATE TABLE changes (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    book INTEGER NOT NULL REFERENCES books ON DELETE CASCADE,
    label TEXT NOT NULL,
    steps JSON NOT NULL
);
CREATE INDEX classes_by_book ON classes (book);
CREATE INDEX pupils_by_class ON pupils (class);
CREATE INDEX assignments_by_class ON assignments (class);
CREATE INDEX sheet_pictures_by_assignment ON sheet_pictures (assignment);
CREATE INDEX questions_by_assignment ON questions (assignment);
CREATE INDEX pages_by_assignment ON pages (assignment, digest);
CREATE INDEX pages_by_key_state ON pages (assignment, key_state, error);
CREATE INDEX pages_by_pupil ON pages (pupil);
CREATE INDEX problems_by_page ON problems (page, hidden, verdict);
CREATE INDEX problems_by_question ON problems (question);
CREATE INDEX uploads_by_batch ON uploads (batch);
CREATE INDEX changes_by_book ON changes (book);
"""

# A released step is never edited: a new format is a further step. The format's number is its count.
STEPS = (_FIRST,)


def migrate(database: sqlite3.Connection, steps: Sequence[str]) -> None:
    """All the steps that it lacks are taken, or none."""
    (version,) = database.execute("PRAGMA user_version").fetchone()
    if version > len(steps):
        raise GlunumError(
            f"a later glunum saved this markbook, in format {version}: upgrade glunum"
        )
    if version < len(steps):
        script = ";".join(steps[version:])
        database.executescript(f"BEGIN; {script}; PRAGMA user_version = {len(steps)}; COMMIT")
