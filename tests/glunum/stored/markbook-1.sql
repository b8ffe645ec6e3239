-- A markbook as format 1 saves it. Every later release must open it, so it is never edited.
PRAGMA user_version = 1;
BEGIN TRANSACTION;
CREATE TABLE assignments (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    book INTEGER NOT NULL,
    class INTEGER NOT NULL REFERENCES classes ON DELETE CASCADE,
    name TEXT NOT NULL,
    date TEXT NOT NULL,
    pages_each INTEGER NOT NULL DEFAULT 1,
    key_state TEXT NOT NULL DEFAULT ''  -- a digest of the sheet and the key as they now stand
);
INSERT INTO "assignments" VALUES(1,1,1,'Sums','2027-01-04',1,'');
CREATE TABLE batches (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    book INTEGER NOT NULL,
    assignment INTEGER NOT NULL REFERENCES assignments ON DELETE CASCADE,
    token TEXT NOT NULL,
    paths JSON NOT NULL,
    naming TEXT NOT NULL,
    pupil INTEGER REFERENCES pupils ON DELETE SET NULL
);
CREATE TABLE books (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    key TEXT NOT NULL UNIQUE,
    revision INTEGER NOT NULL DEFAULT 0,
    changed TEXT NOT NULL DEFAULT ''
);
INSERT INTO "books" VALUES(1,'for-tests-only',6,'2027-01-04');
CREATE TABLE changes (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    book INTEGER NOT NULL REFERENCES books ON DELETE CASCADE,
    label TEXT NOT NULL,
    steps JSON NOT NULL
);
INSERT INTO "changes" VALUES(1,1,'3+5=6: wrong','[["update","problems",1,{"correction":null},1]]');
CREATE TABLE classes (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    book INTEGER NOT NULL REFERENCES books ON DELETE CASCADE,
    name TEXT NOT NULL,
    quick INTEGER NOT NULL DEFAULT 0  -- it holds the pages that were added outside any class
);
INSERT INTO "classes" VALUES(1,1,'3A',0);
CREATE TABLE notices (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    book INTEGER NOT NULL,
    assignment INTEGER NOT NULL REFERENCES assignments ON DELETE CASCADE,
    text TEXT NOT NULL,
    UNIQUE (assignment, text)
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
INSERT INTO "pages" VALUES(1,1,1,1,1,'1.png',1,'6d1a21361a6a3e5fcc1f4bb8-0',1,NULL,'a988308f68f2df8f0ab1b1c85254a99d.jpg','{"turns":0,"size":[520,400],"upright":[520,400],"skipped":[],"note":null,"sheet_page":null}','',6);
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
INSERT INTO "problems" VALUES(1,1,1,NULL,0,0,0,'[-0.00184,63.9,68.1,163.9,90.5]','{"text":"3+5=8","verdict":"right","expected":null,"confidence":0.999,"box":[64,68,164,90],"kind":"inline","note":null,"question":"3+5","number":null,"keyed_answer":""}','{"readings":{"3+5=8":0.99969},"in_one_line":true,"conventions":[]}','["3+5=6",null,false]','{"text":"3+5=6","verdict":"wrong","expected":"8","confidence":1.0,"box":[64,68,164,90],"kind":"inline","note":null,"question":"3+5","number":null,"keyed_answer":"","confirmed":true}','wrong');
INSERT INTO "problems" VALUES(2,1,1,NULL,1,0,0,'[-0.00015,64.0,138.4,216.0,161.3]','{"text":"20+10=30","verdict":"right","expected":null,"confidence":0.999,"box":[64,138,216,161],"kind":"inline","note":null,"question":"20+10","number":null,"keyed_answer":""}','{"readings":{"20+10=30":0.99872},"in_one_line":true,"conventions":[]}',NULL,'{"text":"20+10=30","verdict":"right","expected":null,"confidence":0.999,"box":[64,138,216,161],"kind":"inline","note":null,"question":"20+10","number":null,"keyed_answer":""}','right');
CREATE TABLE pupils (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    book INTEGER NOT NULL,
    class INTEGER NOT NULL REFERENCES classes ON DELETE CASCADE,
    name TEXT NOT NULL,
    listed INTEGER NOT NULL DEFAULT 0,  -- its place on the roster, or 0 if it is not on it
    origin TEXT  -- a digest of the batch and the name that made it
);
INSERT INTO "pupils" VALUES(1,1,1,'Zoë',1,NULL);
INSERT INTO "pupils" VALUES(2,1,1,'Ben',2,NULL);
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
CREATE TABLE settings (name TEXT PRIMARY KEY, value TEXT NOT NULL);
INSERT INTO "settings" VALUES('identity','for-tests-only');
INSERT INTO "settings" VALUES('owner','for-tests-only');
CREATE TABLE sheet_pictures (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    book INTEGER NOT NULL,
    assignment INTEGER NOT NULL REFERENCES assignments ON DELETE CASCADE,
    role TEXT NOT NULL,  -- blank, key, or frame: the page as its questions' areas see it
    file TEXT NOT NULL,
    size JSON NOT NULL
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
DELETE FROM "sqlite_sequence";
INSERT INTO "sqlite_sequence" VALUES('books',1);
INSERT INTO "sqlite_sequence" VALUES('classes',1);
INSERT INTO "sqlite_sequence" VALUES('pupils',2);
INSERT INTO "sqlite_sequence" VALUES('assignments',1);
INSERT INTO "sqlite_sequence" VALUES('batches',1);
INSERT INTO "sqlite_sequence" VALUES('uploads',1);
INSERT INTO "sqlite_sequence" VALUES('pages',1);
INSERT INTO "sqlite_sequence" VALUES('problems',2);
INSERT INTO "sqlite_sequence" VALUES('changes',1);
COMMIT;
