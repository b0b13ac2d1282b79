-- +goose Up

ALTER TABLE users ADD COLUMN display_name_provider TEXT NOT NULL DEFAULT '';

-- The usernames that members have had. Each still leads to its member, so nobody else can take it.
CREATE TABLE former_names (
    name_key TEXT COLLATE "C" NOT NULL PRIMARY KEY,
    name     TEXT NOT NULL,
    user_id  BIGINT NOT NULL REFERENCES users (id)
);
CREATE INDEX former_names_user ON former_names (user_id);

-- The texts, besides the username, by whose start a member is found: their display name, and its pinyin.
CREATE TABLE member_search_keys (
    search_key TEXT COLLATE "C" NOT NULL,
    user_id    BIGINT NOT NULL REFERENCES users (id),
    PRIMARY KEY (search_key, user_id)
);
CREATE INDEX member_search_keys_user ON member_search_keys (user_id);

-- An empty key marks a member whose keys the server has yet to compute.
INSERT INTO member_search_keys (search_key, user_id)
SELECT '', id FROM users WHERE NOT erased AND (display_name <> '' OR length(name) <> octet_length(name));
