-- +goose Up

-- One row: the database's identity and secret, what admins have set, and the totals that no request should count.
CREATE TABLE site (
    id         INTEGER PRIMARY KEY CHECK (id = 1),
    key        TEXT NOT NULL,
    secret     TEXT NOT NULL,
    generation INTEGER NOT NULL DEFAULT 0,
    imports    INTEGER NOT NULL DEFAULT 0,
    engine     TEXT NOT NULL DEFAULT '',
    tariff     TEXT NOT NULL DEFAULT '{}',
    questions  INTEGER NOT NULL DEFAULT 0,
    articles   INTEGER NOT NULL DEFAULT 0,
    answers    INTEGER NOT NULL DEFAULT 0,
    comments   INTEGER NOT NULL DEFAULT 0,
    users      INTEGER NOT NULL DEFAULT 0,
    tags       INTEGER NOT NULL DEFAULT 0
);
INSERT INTO site (id, key, secret) VALUES (1, lower(hex(randomblob(16))), lower(hex(randomblob(32))));

-- One row, apart from the site's because that is rewritten with every post.
CREATE TABLE synonyms (text TEXT NOT NULL);
INSERT INTO synonyms VALUES ('');

CREATE TABLE sources (
    id          INTEGER PRIMARY KEY AUTOINCREMENT,
    birth       TEXT NOT NULL,
    first_title TEXT NOT NULL,
    url         TEXT NOT NULL,
    shift       INTEGER NOT NULL,
    last_key    INTEGER NOT NULL
);

CREATE TABLE users (
    id              INTEGER PRIMARY KEY AUTOINCREMENT,
    name            TEXT NOT NULL,
    name_key        TEXT NOT NULL,
    display_name    TEXT NOT NULL,
    email           TEXT,
    email_verified  BOOLEAN NOT NULL,
    phone           TEXT,
    password_hash   TEXT NOT NULL,
    role            TEXT NOT NULL,
    totp_key        TEXT NOT NULL,
    totp_step       INTEGER NOT NULL,
    suspended_until TIMESTAMP,
    suspended_for   TEXT NOT NULL,
    trusted         BOOLEAN NOT NULL,
    unlinked        BOOLEAN NOT NULL,
    erased          BOOLEAN NOT NULL,
    avatar          TEXT NOT NULL,
    language        TEXT NOT NULL,
    points          INTEGER NOT NULL DEFAULT 0,
    reputation      INTEGER NOT NULL,
    base_reputation INTEGER NOT NULL,
    created_at      TIMESTAMP NOT NULL,
    source_id       INTEGER REFERENCES sources (id),
    source_key      INTEGER NOT NULL,
    about           TEXT NOT NULL,
    about_html      TEXT NOT NULL
);
-- SQLite checks the last of these first, so both databases report a taken name before a taken address.
CREATE UNIQUE INDEX users_phone ON users (phone) WHERE phone IS NOT NULL;
CREATE UNIQUE INDEX users_email ON users (email) WHERE email IS NOT NULL;
CREATE UNIQUE INDEX users_name_key ON users (name_key);
CREATE UNIQUE INDEX users_source ON users (source_id, source_key) WHERE source_id IS NOT NULL;
CREATE INDEX users_reputation ON users (reputation, id);
CREATE INDEX users_admins ON users (id) WHERE role = 'admin';

CREATE TABLE tickets (
    id         INTEGER PRIMARY KEY AUTOINCREMENT,
    user_id    INTEGER REFERENCES users (id),
    purpose    TEXT NOT NULL,
    hash       TEXT NOT NULL,
    label      TEXT NOT NULL,
    address    TEXT NOT NULL,
    email      TEXT NOT NULL,
    created_at TIMESTAMP NOT NULL,
    expires_at TIMESTAMP
);
CREATE UNIQUE INDEX tickets_hash ON tickets (hash);
CREATE INDEX tickets_user ON tickets (user_id, purpose, id);

-- The long columns come last, so that SQLite reads a list without touching them.
CREATE TABLE posts (
    id            INTEGER PRIMARY KEY AUTOINCREMENT,
    kind          TEXT NOT NULL,
    parent_id     INTEGER REFERENCES posts (id),
    author_id     INTEGER REFERENCES users (id),
    author_label  TEXT NOT NULL,
    state         TEXT NOT NULL,
    removed_by    INTEGER REFERENCES users (id),
    removed_at    TIMESTAMP,
    doubted       BOOLEAN NOT NULL,
    unseen        BOOLEAN NOT NULL,
    version       INTEGER NOT NULL,
    score         INTEGER NOT NULL,
    base_score    INTEGER NOT NULL,
    views         INTEGER NOT NULL,
    base_views    INTEGER NOT NULL,
    answer_count  INTEGER NOT NULL,
    comment_count INTEGER NOT NULL DEFAULT 0,
    accepted_id   INTEGER REFERENCES posts (id),
    accepted      BOOLEAN NOT NULL,
    answer_rank   INTEGER NOT NULL,
    closed_at     TIMESTAMP,
    close_reason  TEXT NOT NULL,
    pinned_at     TIMESTAMP,
    locked        BOOLEAN NOT NULL,
    created_at    TIMESTAMP NOT NULL,
    active_at     TIMESTAMP NOT NULL,
    submit_key    TEXT,
    source_id     INTEGER REFERENCES sources (id),
    source_key    INTEGER NOT NULL,
    licence       TEXT NOT NULL,
    revision      INTEGER NOT NULL,
    editor_id     INTEGER REFERENCES users (id),
    edited_at     TIMESTAMP NOT NULL,
    edit_note     TEXT NOT NULL,
    title         TEXT NOT NULL,
    tags          TEXT NOT NULL,
    excerpt       TEXT NOT NULL,
    body          TEXT NOT NULL,
    body_html     TEXT NOT NULL
);
CREATE INDEX posts_newest ON posts (kind, created_at, id) WHERE state = 'published' AND parent_id IS NULL;
CREATE INDEX posts_active ON posts (kind, active_at, id) WHERE state = 'published' AND parent_id IS NULL;
CREATE INDEX posts_score ON posts (kind, score, id) WHERE state = 'published' AND parent_id IS NULL;
CREATE INDEX posts_unanswered ON posts (kind, answer_count, created_at, id) WHERE state = 'published' AND parent_id IS NULL AND answer_count = 0;
CREATE INDEX posts_answers ON posts (parent_id, answer_rank, id) WHERE state = 'published' AND parent_id IS NOT NULL;
CREATE INDEX posts_replies ON posts (parent_id, created_at, id) WHERE parent_id IS NOT NULL;
CREATE INDEX posts_pinned ON posts (kind, pinned_at) WHERE pinned_at IS NOT NULL;
CREATE INDEX posts_created ON posts (created_at);
CREATE INDEX posts_author ON posts (author_id, created_at, id);
CREATE INDEX posts_removed ON posts (removed_at, id) WHERE state = 'removed';
CREATE UNIQUE INDEX posts_submit_key ON posts (author_id, submit_key) WHERE submit_key IS NOT NULL;
CREATE UNIQUE INDEX posts_source ON posts (source_id, source_key) WHERE source_id IS NOT NULL;

-- Superseded texts only: the latest revision is the post itself.
CREATE TABLE revisions (
    post_id   INTEGER NOT NULL REFERENCES posts (id),
    revision  INTEGER NOT NULL,
    editor_id INTEGER REFERENCES users (id),
    edited_at TIMESTAMP NOT NULL,
    doubted   BOOLEAN NOT NULL, -- it was replaced while it waited for the staff
    edit_note TEXT NOT NULL,
    title     TEXT NOT NULL,
    tags      TEXT NOT NULL,
    body      TEXT NOT NULL,
    PRIMARY KEY (post_id, revision)
);

CREATE TABLE duplicates (
    post_id     INTEGER NOT NULL REFERENCES posts (id),
    original_id INTEGER NOT NULL REFERENCES posts (id),
    PRIMARY KEY (post_id, original_id)
) WITHOUT ROWID;

CREATE TABLE tags (
    id               INTEGER PRIMARY KEY AUTOINCREMENT,
    name             TEXT NOT NULL,
    successor        TEXT,
    post_count       INTEGER NOT NULL DEFAULT 0,
    source_id        INTEGER REFERENCES sources (id),
    excerpt          TEXT NOT NULL DEFAULT '',
    description      TEXT NOT NULL DEFAULT '',
    description_html TEXT NOT NULL DEFAULT ''
);
CREATE UNIQUE INDEX tags_name ON tags (name);
CREATE INDEX tags_popular ON tags (post_count, id);

-- Published topics under each of their tags, with copies of the sort keys, so
-- that a tag's list is read from one index however large the tag grows.
CREATE TABLE listings (
    post_id      INTEGER NOT NULL REFERENCES posts (id),
    tag          TEXT NOT NULL,
    kind         TEXT NOT NULL,
    score        INTEGER NOT NULL,
    answer_count INTEGER NOT NULL,
    created_at   TIMESTAMP NOT NULL,
    active_at    TIMESTAMP NOT NULL,
    PRIMARY KEY (post_id, tag)
) WITHOUT ROWID;
CREATE INDEX listings_newest ON listings (tag, created_at, post_id);
CREATE INDEX listings_active ON listings (tag, active_at, post_id);
CREATE INDEX listings_score ON listings (tag, score, post_id);
CREATE INDEX listings_unanswered ON listings (tag, kind, created_at, post_id) WHERE answer_count = 0;

CREATE TABLE comments (
    id           INTEGER PRIMARY KEY AUTOINCREMENT,
    post_id      INTEGER NOT NULL REFERENCES posts (id),
    root_id      INTEGER REFERENCES comments (id),
    addressee_id INTEGER REFERENCES users (id),
    author_id    INTEGER REFERENCES users (id),
    author_label TEXT NOT NULL,
    state        TEXT NOT NULL,
    removed_by   INTEGER REFERENCES users (id),
    removed_at   TIMESTAMP,
    doubted      BOOLEAN NOT NULL,
    unseen       BOOLEAN NOT NULL,
    likes        INTEGER NOT NULL,
    base_likes   INTEGER NOT NULL,
    created_at   TIMESTAMP NOT NULL,
    edited_at    TIMESTAMP,
    submit_key   TEXT,
    source_id    INTEGER REFERENCES sources (id),
    source_key   INTEGER NOT NULL,
    body         TEXT NOT NULL,
    body_html    TEXT NOT NULL
);
CREATE INDEX comments_post ON comments (post_id, (COALESCE(root_id, id)), id);
CREATE INDEX comments_author ON comments (author_id, created_at, id);
CREATE UNIQUE INDEX comments_submit_key ON comments (author_id, submit_key) WHERE submit_key IS NOT NULL;
CREATE UNIQUE INDEX comments_source ON comments (source_id, source_key) WHERE source_id IS NOT NULL;

CREATE TABLE votes (
    user_id INTEGER NOT NULL REFERENCES users (id),
    post_id INTEGER NOT NULL REFERENCES posts (id),
    value   INTEGER NOT NULL CHECK (value IN (-1, 1)),
    cast_at TIMESTAMP NOT NULL,
    PRIMARY KEY (user_id, post_id)
) WITHOUT ROWID;

CREATE TABLE likes (
    user_id    INTEGER NOT NULL REFERENCES users (id),
    comment_id INTEGER NOT NULL REFERENCES comments (id),
    created_at TIMESTAMP NOT NULL,
    PRIMARY KEY (user_id, comment_id)
) WITHOUT ROWID;

CREATE TABLE bookmarks (
    user_id    INTEGER NOT NULL REFERENCES users (id),
    post_id    INTEGER NOT NULL REFERENCES posts (id),
    created_at TIMESTAMP NOT NULL,
    PRIMARY KEY (user_id, post_id)
) WITHOUT ROWID;
CREATE INDEX bookmarks_newest ON bookmarks (user_id, created_at, post_id);

CREATE TABLE uploads (
    key        TEXT NOT NULL PRIMARY KEY,
    owner_id   INTEGER NOT NULL REFERENCES users (id),
    name       TEXT NOT NULL,
    format     TEXT NOT NULL,
    size       INTEGER NOT NULL,
    created_at TIMESTAMP NOT NULL
);

-- The posts that an upload's owner has ever put it in.
CREATE TABLE showings (
    key     TEXT NOT NULL,
    post_id INTEGER NOT NULL REFERENCES posts (id),
    PRIMARY KEY (key, post_id)
) WITHOUT ROWID;

-- One row for each event and subscriber. A row with no due_at is parked.
CREATE TABLE outbox (
    id         INTEGER PRIMARY KEY AUTOINCREMENT,
    subscriber TEXT NOT NULL,
    event      TEXT NOT NULL,
    payload    TEXT NOT NULL,
    attempts   INTEGER NOT NULL DEFAULT 0,
    last_error TEXT NOT NULL DEFAULT '',
    created_at TIMESTAMP NOT NULL DEFAULT CURRENT_TIMESTAMP,
    due_at     TIMESTAMP
);
CREATE INDEX outbox_due ON outbox (subscriber, due_at, id);
