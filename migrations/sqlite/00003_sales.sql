-- +goose Up
CREATE TABLE drops (
    id               INTEGER PRIMARY KEY AUTOINCREMENT,
    title            TEXT NOT NULL,
    picture          TEXT NOT NULL,
    goods            TEXT NOT NULL,
    choices          TEXT NOT NULL,
    starts_at        TIMESTAMP NOT NULL,
    ends_at          TIMESTAMP NOT NULL,
    payment          TEXT NOT NULL,
    amount           INTEGER NOT NULL,
    currency         TEXT NOT NULL,
    list_price       INTEGER NOT NULL,
    hold_minutes     INTEGER NOT NULL,
    captcha          BOOLEAN NOT NULL,
    min_reputation   INTEGER NOT NULL,
    min_days         INTEGER NOT NULL,
    one_per_network  BOOLEAN NOT NULL,
    proof            TEXT NOT NULL,
    stock            INTEGER NOT NULL,
    sold             INTEGER NOT NULL,
    held             INTEGER NOT NULL,
    ordered          INTEGER NOT NULL,
    codes            INTEGER NOT NULL,
    codes_given      INTEGER NOT NULL,
    cancelled        BOOLEAN NOT NULL,
    turned_away      INTEGER NOT NULL DEFAULT 0,
    version          INTEGER NOT NULL,
    created_at       TIMESTAMP NOT NULL,
    submit_key       TEXT,
    instructions     TEXT NOT NULL,
    description      TEXT NOT NULL,
    description_html TEXT NOT NULL,
    CHECK (sold >= 0 AND held >= 0 AND sold + held <= stock AND codes_given <= codes)
);
CREATE UNIQUE INDEX drops_submit_key ON drops (submit_key) WHERE submit_key IS NOT NULL;
CREATE INDEX drops_ending ON drops (ends_at, id);

CREATE TABLE codes (
    drop_id INTEGER NOT NULL REFERENCES drops (id),
    number  INTEGER NOT NULL,
    code    TEXT NOT NULL,
    PRIMARY KEY (drop_id, number)
) WITHOUT ROWID;
CREATE UNIQUE INDEX codes_once ON codes (drop_id, code);

-- live repeats what the stage says, for the unique keys.
CREATE TABLE orders (
    id           INTEGER PRIMARY KEY AUTOINCREMENT,
    drop_id      INTEGER NOT NULL REFERENCES drops (id),
    user_id      INTEGER NOT NULL REFERENCES users (id),
    ticket       INTEGER NOT NULL,
    stage        TEXT NOT NULL,
    live         BOOLEAN NOT NULL,
    payment      TEXT NOT NULL,
    amount       INTEGER NOT NULL,
    currency     TEXT NOT NULL,
    network      TEXT,
    hold_until   TIMESTAMP,
    code_number  INTEGER,
    check_in     TEXT,
    recipient    TEXT,
    phone        TEXT,
    address      TEXT,
    choice       TEXT,
    tracking     TEXT,
    checkout_id  TEXT,
    checkout_url TEXT,
    charge_id    TEXT,
    repayment    TEXT,
    created_at   TIMESTAMP NOT NULL,
    closed_at    TIMESTAMP
);
CREATE INDEX orders_drop ON orders (drop_id, id);
CREATE INDEX orders_member ON orders (user_id, drop_id);
CREATE UNIQUE INDEX orders_one_a_member ON orders (drop_id, user_id) WHERE live;
CREATE UNIQUE INDEX orders_one_a_network ON orders (network) WHERE live AND network IS NOT NULL;
CREATE UNIQUE INDEX orders_code ON orders (drop_id, code_number) WHERE code_number IS NOT NULL;
CREATE UNIQUE INDEX orders_check_in ON orders (drop_id, check_in) WHERE check_in IS NOT NULL;
CREATE UNIQUE INDEX orders_checkout ON orders (checkout_id) WHERE checkout_id IS NOT NULL;
CREATE INDEX orders_holds ON orders (hold_until) WHERE hold_until IS NOT NULL;
CREATE INDEX orders_parcels ON orders (closed_at) WHERE address IS NOT NULL;

-- Hashes of the addresses or outside accounts that an order was won with.
CREATE TABLE claims (
    proof    TEXT NOT NULL,
    order_id INTEGER NOT NULL REFERENCES orders (id),
    PRIMARY KEY (proof, order_id)
) WITHOUT ROWID;

ALTER TABLE ledger ADD COLUMN order_id INTEGER REFERENCES orders (id);
CREATE UNIQUE INDEX ledger_order ON ledger (order_id, cause) WHERE order_id IS NOT NULL;

ALTER TABLE notifications ADD COLUMN order_id INTEGER REFERENCES orders (id);
ALTER TABLE notifications ADD COLUMN stage TEXT;
