-- +goose Up

-- One row, whose editions every node reads each second.
CREATE TABLE statutes (
    charter_edition INTEGER NOT NULL,
    words_edition   INTEGER NOT NULL,
    charter         TEXT NOT NULL
);
INSERT INTO statutes VALUES (1, 0, '{}');

CREATE TABLE words (
    id     INTEGER PRIMARY KEY AUTOINCREMENT,
    text   TEXT NOT NULL,
    action TEXT NOT NULL
);
CREATE UNIQUE INDEX words_text ON words (text);

CREATE TABLE links (
    provider TEXT NOT NULL,
    subject  TEXT NOT NULL,
    user_id  INTEGER NOT NULL REFERENCES users (id),
    name     TEXT NOT NULL,
    PRIMARY KEY (provider, subject)
) WITHOUT ROWID;
CREATE UNIQUE INDEX links_member ON links (user_id, provider);

CREATE TABLE haunts (
    user_id INTEGER NOT NULL REFERENCES users (id),
    address TEXT NOT NULL,
    seen_at TIMESTAMP NOT NULL,
    PRIMARY KEY (user_id, address)
) WITHOUT ROWID;

-- The review queue. A row goes when the staff have dealt with its subject.
CREATE TABLE flags (
    id          INTEGER PRIMARY KEY AUTOINCREMENT,
    post_id     INTEGER NOT NULL REFERENCES posts (id),
    comment_id  INTEGER REFERENCES comments (id),
    reporter_id INTEGER REFERENCES users (id),
    ground      TEXT NOT NULL,
    note        TEXT NOT NULL,
    created_at  TIMESTAMP NOT NULL
);
CREATE INDEX flags_subject ON flags (post_id, comment_id);

CREATE TABLE acts (
    id         INTEGER PRIMARY KEY AUTOINCREMENT,
    actor_id   INTEGER REFERENCES users (id),
    deed       TEXT NOT NULL,
    post_id    INTEGER REFERENCES posts (id),
    comment_id INTEGER REFERENCES comments (id),
    member_id  INTEGER REFERENCES users (id),
    detail     TEXT NOT NULL,
    created_at TIMESTAMP NOT NULL
);
