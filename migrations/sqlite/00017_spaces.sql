-- +goose Up

-- A deleted space keeps its row, without a slug, because its topics keep its id. The counts are of published content.
CREATE TABLE spaces (
    id                 INTEGER PRIMARY KEY AUTOINCREMENT,
    slug               TEXT,
    name               TEXT NOT NULL,
    restricted         BOOLEAN NOT NULL,
    posting_restricted BOOLEAN NOT NULL,
    questions          INTEGER NOT NULL DEFAULT 0,
    articles           INTEGER NOT NULL DEFAULT 0,
    answers            INTEGER NOT NULL DEFAULT 0,
    comments           INTEGER NOT NULL DEFAULT 0,
    created_at         TIMESTAMP NOT NULL,
    description        TEXT NOT NULL,
    template           TEXT NOT NULL
);
CREATE UNIQUE INDEX spaces_slug ON spaces (slug);
CREATE INDEX spaces_counts ON spaces (id, questions, articles, answers, comments);

-- The groups that may read a space, and those that may post in it. A group may have been deleted since.
CREATE TABLE space_groups (
    space_id   INTEGER NOT NULL REFERENCES spaces (id),
    permission TEXT NOT NULL,
    group_id   INTEGER NOT NULL,
    PRIMARY KEY (space_id, permission, group_id)
) WITHOUT ROWID;

CREATE TABLE space_moderators (
    user_id  INTEGER NOT NULL REFERENCES users (id),
    space_id INTEGER NOT NULL REFERENCES spaces (id),
    PRIMARY KEY (user_id, space_id)
) WITHOUT ROWID;

-- How many published topics in a space have a tag. tags.post_count counts those in no space. A row stays at zero, and
-- then says that the tag has been used in the space.
CREATE TABLE space_tags (
    tag        TEXT NOT NULL,
    space_id   INTEGER NOT NULL,
    post_count INTEGER NOT NULL,
    PRIMARY KEY (tag, space_id)
) WITHOUT ROWID;
CREATE INDEX space_tags_space ON space_tags (space_id, tag, post_count);

CREATE TABLE muted_spaces (
    user_id    INTEGER NOT NULL REFERENCES users (id),
    space_id   INTEGER NOT NULL REFERENCES spaces (id),
    created_at TIMESTAMP NOT NULL,
    PRIMARY KEY (user_id, space_id)
) WITHOUT ROWID;

ALTER TABLE settings ADD COLUMN spaces_version INTEGER NOT NULL DEFAULT 0;

-- Zero is no space. Every row of a thread repeats the topic's space, so that no check of access needs a join.
ALTER TABLE posts ADD COLUMN space_id INTEGER NOT NULL DEFAULT 0;
ALTER TABLE comments ADD COLUMN space_id INTEGER NOT NULL DEFAULT 0;
ALTER TABLE tagged_topics ADD COLUMN space_id INTEGER NOT NULL DEFAULT 0;
ALTER TABLE related_posts ADD COLUMN space_id INTEGER NOT NULL DEFAULT 0;

-- The space or the tag that an entry's detail names, or zero.
ALTER TABLE audit_log ADD COLUMN space_id INTEGER NOT NULL DEFAULT 0;
ALTER TABLE audit_log ADD COLUMN tag_id INTEGER NOT NULL DEFAULT 0;

-- A list skips the topics of hidden spaces without reading their rows.
DROP INDEX posts_newest;
CREATE INDEX posts_newest ON posts (kind, created_at, id, space_id) WHERE state = 'published' AND parent_id IS NULL;
DROP INDEX posts_active;
CREATE INDEX posts_active ON posts (kind, active_at, id, space_id) WHERE state = 'published' AND parent_id IS NULL;
DROP INDEX posts_score;
CREATE INDEX posts_score ON posts (kind, score, id, space_id) WHERE state = 'published' AND parent_id IS NULL;
DROP INDEX posts_unanswered;
CREATE INDEX posts_unanswered ON posts (kind, answer_count, created_at, id, space_id) WHERE state = 'published' AND parent_id IS NULL AND answer_count = 0;
DROP INDEX posts_author;
CREATE INDEX posts_author ON posts (author_id, created_at, id, space_id);
DROP INDEX tagged_topics_newest;
CREATE INDEX tagged_topics_newest ON tagged_topics (tag, created_at, post_id, space_id);
DROP INDEX tagged_topics_active;
CREATE INDEX tagged_topics_active ON tagged_topics (tag, active_at, post_id, space_id);
DROP INDEX tagged_topics_score;
CREATE INDEX tagged_topics_score ON tagged_topics (tag, score, post_id, space_id);
DROP INDEX tagged_topics_unanswered;
CREATE INDEX tagged_topics_unanswered ON tagged_topics (tag, kind, created_at, post_id, space_id) WHERE answer_count = 0;
DROP INDEX related_posts_discussion;
CREATE INDEX related_posts_discussion ON related_posts (tags, discussion_count, post_id, space_id);

-- The lists of one space.
CREATE INDEX posts_space_newest ON posts (space_id, created_at, id) WHERE state = 'published' AND parent_id IS NULL AND space_id <> 0;
CREATE INDEX posts_space_active ON posts (space_id, active_at, id) WHERE state = 'published' AND parent_id IS NULL AND space_id <> 0;
CREATE INDEX posts_space_score ON posts (space_id, score, id) WHERE state = 'published' AND parent_id IS NULL AND space_id <> 0;
CREATE INDEX tagged_topics_space ON tagged_topics (space_id, tag) WHERE space_id <> 0;

-- The only group that may buy from a drop, or zero. The group may have been deleted since.
ALTER TABLE drops ADD COLUMN group_id INTEGER NOT NULL DEFAULT 0;

-- Whether the reports of several established members have hidden a text, or the staff have published it again since.
ALTER TABLE posts ADD COLUMN report_state TEXT NOT NULL DEFAULT '';
ALTER TABLE comments ADD COLUMN report_state TEXT NOT NULL DEFAULT '';
ALTER TABLE flags ADD COLUMN established BOOLEAN NOT NULL DEFAULT FALSE;
