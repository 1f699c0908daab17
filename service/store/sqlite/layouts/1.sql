CREATE TABLE games (
    id TEXT PRIMARY KEY,
    head TEXT NOT NULL,
    due INTEGER,
    expires_at INTEGER,
    shelf TEXT,
    place TEXT,
    snapshot BLOB NOT NULL
);
CREATE INDEX games_by_due ON games (due) WHERE due IS NOT NULL;
CREATE INDEX games_by_expiry ON games (expires_at) WHERE expires_at IS NOT NULL;
CREATE INDEX games_by_place ON games (shelf, place) WHERE shelf IS NOT NULL;

CREATE TABLE log (
    game_id TEXT NOT NULL REFERENCES games ON DELETE CASCADE,
    version INTEGER NOT NULL,
    head TEXT NOT NULL,
    last_action INTEGER NOT NULL,
    last_event INTEGER NOT NULL,
    data BLOB NOT NULL,
    PRIMARY KEY (game_id, version)
);
CREATE INDEX log_by_action ON log (game_id, last_action, version);
CREATE INDEX log_by_event ON log (game_id, last_event, version);

CREATE TABLE checkpoints (
    game_id TEXT NOT NULL REFERENCES games ON DELETE CASCADE,
    action INTEGER NOT NULL,
    data BLOB NOT NULL,
    PRIMARY KEY (game_id, action)
);

CREATE TABLE receipts (
    game_id TEXT NOT NULL REFERENCES games ON DELETE CASCADE,
    key TEXT NOT NULL,
    until INTEGER NOT NULL,
    data BLOB NOT NULL,
    PRIMARY KEY (game_id, key)
);
CREATE INDEX receipts_by_expiry ON receipts (until);

CREATE TABLE origins (
    origin TEXT PRIMARY KEY,
    game_id TEXT NOT NULL REFERENCES games ON DELETE CASCADE,
    until INTEGER NOT NULL
);
CREATE INDEX origins_by_game ON origins (game_id);
CREATE INDEX origins_by_expiry ON origins (until);

-- The latest changes, for other processes to poll. A deleted game's are blanked.
CREATE TABLE changes (
    seq INTEGER PRIMARY KEY,
    game_id TEXT REFERENCES games ON DELETE SET NULL
);

CREATE TABLE counters (
    key TEXT PRIMARY KEY,
    total INTEGER NOT NULL,
    until INTEGER NOT NULL
);

PRAGMA user_version = 1;
