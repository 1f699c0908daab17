-- From layout 1. A game's due time becomes a job, and its shelf one of any number of indexes.
CREATE TABLE jobs (
    queue TEXT NOT NULL,
    game_id TEXT NOT NULL,
    due INTEGER NOT NULL,
    data BLOB NOT NULL,
    PRIMARY KEY (queue, game_id)
);
CREATE INDEX jobs_by_due ON jobs (queue, due);
INSERT INTO jobs SELECT 'due', id, due, x'' FROM games WHERE due IS NOT NULL;

CREATE TABLE places (
    name TEXT NOT NULL,
    place TEXT NOT NULL,
    game_id TEXT NOT NULL REFERENCES games ON DELETE CASCADE,
    PRIMARY KEY (name, place)
) WITHOUT ROWID;
CREATE INDEX places_by_game ON places (game_id);
INSERT INTO places SELECT shelf, place, id FROM games WHERE shelf IS NOT NULL;

CREATE TABLE new_games (
    id TEXT PRIMARY KEY,
    head TEXT NOT NULL,
    expires_at INTEGER,
    snapshot BLOB NOT NULL
);
INSERT INTO new_games SELECT id, head, expires_at, snapshot FROM games;
DROP TABLE games;
ALTER TABLE new_games RENAME TO games;
CREATE INDEX games_by_expiry ON games (expires_at) WHERE expires_at IS NOT NULL;

-- A document's life is apart from its data, which each move would otherwise write again.
CREATE TABLE lives (
    name TEXT PRIMARY KEY,
    expires_at INTEGER
);
CREATE INDEX lives_by_expiry ON lives (expires_at) WHERE expires_at IS NOT NULL;

CREATE TABLE documents (
    name TEXT PRIMARY KEY REFERENCES lives ON DELETE CASCADE,
    data BLOB NOT NULL
);

PRAGMA user_version = 2;
