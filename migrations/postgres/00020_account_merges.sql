-- +goose Up

-- Whether the account has ever had a session or an API token. Those expire, so older accounts are judged by all that
-- only a member who has signed in leaves behind.
ALTER TABLE users ADD COLUMN has_signed_in BOOLEAN NOT NULL DEFAULT FALSE;
UPDATE users SET has_signed_in = TRUE
WHERE password_hash <> '' OR unlinked OR confirmed_at IS NOT NULL
    OR id IN (
        SELECT user_id FROM tokens WHERE purpose IN ('session', 'token')
        UNION SELECT user_id FROM linked_accounts
        UNION SELECT user_id FROM login_addresses
        UNION SELECT user_id FROM last_visits
        UNION SELECT user_id FROM votes
        UNION SELECT user_id FROM likes
        UNION SELECT user_id FROM orders
        UNION SELECT sender_id FROM messages
        UNION SELECT author_id FROM posts WHERE source_id IS NULL
        UNION SELECT author_id FROM comments WHERE source_id IS NULL
    );

-- The accounts that have been merged into others. The row stays, so that a later import finds the target.
CREATE TABLE account_merges (
    source_id BIGINT NOT NULL PRIMARY KEY REFERENCES users (id),
    target_id BIGINT NOT NULL REFERENCES users (id),
    finished  BOOLEAN NOT NULL
);
CREATE INDEX account_merges_target ON account_merges (target_id);
