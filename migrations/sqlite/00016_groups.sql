-- +goose Up

-- An id is never used again, so what refers to a deleted group admits nobody.
CREATE TABLE member_groups (
    id          INTEGER PRIMARY KEY AUTOINCREMENT,
    name        TEXT NOT NULL,
    name_key    TEXT NOT NULL,
    description TEXT NOT NULL,
    created_at  TIMESTAMP NOT NULL
);
CREATE UNIQUE INDEX member_groups_name_key ON member_groups (name_key);

-- A membership that is not manual lasts only while one of the member's provider_groups is mapped to the group.
CREATE TABLE group_members (
    group_id INTEGER NOT NULL REFERENCES member_groups (id),
    user_id  INTEGER NOT NULL REFERENCES users (id),
    manual   BOOLEAN NOT NULL,
    PRIMARY KEY (group_id, user_id)
);
CREATE INDEX group_members_user ON group_members (user_id, group_id);

-- The groups or departments at a provider whose people belong to a group.
CREATE TABLE group_mappings (
    id          INTEGER PRIMARY KEY AUTOINCREMENT,
    group_id    INTEGER NOT NULL REFERENCES member_groups (id),
    provider    TEXT NOT NULL,
    external_id TEXT NOT NULL
);
CREATE UNIQUE INDEX group_mappings_group ON group_mappings (group_id, provider, external_id);
CREATE INDEX group_mappings_external ON group_mappings (provider, external_id);

-- The groups or departments that a provider last reported for a member, whether or not they are mapped.
CREATE TABLE provider_groups (
    user_id     INTEGER NOT NULL REFERENCES users (id),
    provider    TEXT NOT NULL,
    external_id TEXT NOT NULL,
    PRIMARY KEY (user_id, provider, external_id)
);
CREATE INDEX provider_groups_external ON provider_groups (provider, external_id, user_id);
