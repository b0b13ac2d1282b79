-- +goose Up

CREATE TABLE follows (
    id         INTEGER PRIMARY KEY AUTOINCREMENT,
    user_id    INTEGER NOT NULL REFERENCES users (id),
    subject    TEXT NOT NULL,
    target_id  INTEGER NOT NULL,
    created_at TIMESTAMP NOT NULL
);
CREATE UNIQUE INDEX follows_once ON follows (user_id, subject, target_id);
CREATE INDEX follows_by ON follows (user_id, subject, created_at, id);
CREATE INDEX follows_of ON follows (subject, target_id, created_at, id);

-- most_followers never falls, so a member whose acts are not pushed to timelines never has them pushed again.
CREATE TABLE circles (
    user_id        INTEGER PRIMARY KEY REFERENCES users (id),
    followers      INTEGER NOT NULL DEFAULT 0,
    most_followers INTEGER NOT NULL DEFAULT 0,
    following      INTEGER NOT NULL DEFAULT 0,
    follows        INTEGER NOT NULL DEFAULT 0,
    edition        INTEGER NOT NULL DEFAULT 0
);

CREATE TABLE notifications (
    id         INTEGER PRIMARY KEY AUTOINCREMENT,
    user_id    INTEGER NOT NULL REFERENCES users (id),
    key        TEXT NOT NULL,
    kind       TEXT NOT NULL,
    actor_id   INTEGER NOT NULL REFERENCES users (id),
    actors     INTEGER NOT NULL,
    post_id    INTEGER REFERENCES posts (id),
    comment_id INTEGER REFERENCES comments (id),
    unread     BOOLEAN NOT NULL,
    at         TIMESTAMP NOT NULL
);
CREATE UNIQUE INDEX notifications_key ON notifications (user_id, key);
CREATE INDEX notifications_latest ON notifications (user_id, at, id);
CREATE INDEX notifications_unread ON notifications (user_id) WHERE unread;
CREATE INDEX notifications_about ON notifications (post_id) WHERE unread;

-- Everybody who has ever been on a line of likes, so that liking again is no news.
CREATE TABLE admirers (
    notification_id INTEGER NOT NULL REFERENCES notifications (id),
    user_id         INTEGER NOT NULL REFERENCES users (id),
    standing        BOOLEAN NOT NULL,
    at              TIMESTAMP NOT NULL,
    PRIMARY KEY (notification_id, user_id)
) WITHOUT ROWID;

CREATE TABLE mail_choices (
    user_id INTEGER NOT NULL REFERENCES users (id),
    kind    TEXT NOT NULL,
    wanted  BOOLEAN NOT NULL,
    PRIMARY KEY (user_id, kind)
) WITHOUT ROWID;

CREATE TABLE messages (
    id           INTEGER PRIMARY KEY AUTOINCREMENT,
    sender_id    INTEGER NOT NULL REFERENCES users (id),
    recipient_id INTEGER NOT NULL REFERENCES users (id),
    created_at   TIMESTAMP NOT NULL,
    submit_key   TEXT,
    body         TEXT NOT NULL,
    body_html    TEXT NOT NULL
);
CREATE INDEX messages_between ON messages (sender_id, recipient_id, id);
CREATE UNIQUE INDEX messages_submit_key ON messages (sender_id, submit_key) WHERE submit_key IS NOT NULL;

CREATE TABLE conversations (
    user_id INTEGER NOT NULL REFERENCES users (id),
    peer_id INTEGER NOT NULL REFERENCES users (id),
    last_id INTEGER NOT NULL REFERENCES messages (id),
    read_id INTEGER NOT NULL DEFAULT 0,
    unread  INTEGER NOT NULL,
    PRIMARY KEY (user_id, peer_id)
) WITHOUT ROWID;
CREATE INDEX conversations_latest ON conversations (user_id, last_id, peer_id);
CREATE INDEX conversations_unread ON conversations (user_id, unread) WHERE unread > 0;

CREATE TABLE blocks (
    user_id    INTEGER NOT NULL REFERENCES users (id),
    peer_id    INTEGER NOT NULL REFERENCES users (id),
    created_at TIMESTAMP NOT NULL,
    PRIMARY KEY (user_id, peer_id)
) WITHOUT ROWID;

-- An entry stands until another undoes it. Those that undo never stand.
CREATE TABLE ledger (
    id         INTEGER PRIMARY KEY AUTOINCREMENT,
    user_id    INTEGER NOT NULL REFERENCES users (id),
    cause      TEXT NOT NULL,
    undoes     INTEGER REFERENCES ledger (id),
    standing   BOOLEAN NOT NULL,
    reputation INTEGER NOT NULL,
    points     INTEGER NOT NULL,
    post_id    INTEGER REFERENCES posts (id),
    actor_id   INTEGER REFERENCES users (id),
    reason     TEXT NOT NULL,
    day        TEXT NOT NULL,
    created_at TIMESTAMP NOT NULL,
    submit_key TEXT
);
CREATE INDEX ledger_member ON ledger (user_id, id);
CREATE INDEX ledger_day ON ledger (day, user_id);
CREATE INDEX ledger_post ON ledger (post_id, actor_id);
CREATE UNIQUE INDEX ledger_submit_key ON ledger (user_id, submit_key) WHERE submit_key IS NOT NULL;

CREATE TABLE heat (
    day      TEXT NOT NULL,
    topic_id INTEGER NOT NULL REFERENCES posts (id),
    post_id  INTEGER NOT NULL REFERENCES posts (id),
    heat     INTEGER NOT NULL,
    PRIMARY KEY (day, topic_id, post_id)
) WITHOUT ROWID;
CREATE INDEX heat_topic ON heat (topic_id, day);

-- Published questions under every combination of their tags, so that the most
-- discussed that share any given tags are the top of one index.
CREATE TABLE kinship (
    post_id   INTEGER NOT NULL REFERENCES posts (id),
    tags      TEXT NOT NULL,
    discussed INTEGER NOT NULL,
    PRIMARY KEY (post_id, tags)
) WITHOUT ROWID;
CREATE INDEX kinship_discussed ON kinship (tags, discussed, post_id);

CREATE TABLE visits (
    user_id INTEGER PRIMARY KEY REFERENCES users (id),
    day     TEXT NOT NULL
);
CREATE INDEX visits_day ON visits (day);

CREATE TABLE attendance (
    period    TEXT NOT NULL,
    first_day TEXT NOT NULL,
    members   INTEGER NOT NULL,
    PRIMARY KEY (period, first_day)
) WITHOUT ROWID;

CREATE TABLE jobs (
    name   TEXT NOT NULL PRIMARY KEY,
    due_at TIMESTAMP NOT NULL
);
