-- +goose Up

ALTER TABLE tokens ADD COLUMN scope TEXT NOT NULL DEFAULT '';
ALTER TABLE tokens ADD COLUMN origin TEXT NOT NULL DEFAULT '';
ALTER TABLE tokens ADD COLUMN last_used_at TIMESTAMP;

-- Existing API tokens keep all their member's rights. Only `wenji user add` has made trusted accounts so far.
UPDATE tokens SET scope = 'admin' WHERE purpose = 'token';
UPDATE tokens SET origin = 'operator'
WHERE purpose = 'token' AND label = 'wenji user add' AND user_id IN (SELECT id FROM users WHERE trusted);

-- When a provider last confirmed that the member belongs to the organisation, and who has said that they left it.
ALTER TABLE users ADD COLUMN confirmed_at TIMESTAMP;
ALTER TABLE users ADD COLUMN departure TEXT NOT NULL DEFAULT '';

ALTER TABLE linked_accounts ADD COLUMN login TEXT NOT NULL DEFAULT '';
ALTER TABLE linked_accounts ADD COLUMN in_organization BOOLEAN NOT NULL DEFAULT FALSE;
ALTER TABLE linked_accounts ADD COLUMN checked_at TIMESTAMP;
CREATE INDEX linked_accounts_due ON linked_accounts (provider, checked_at) WHERE in_organization;
