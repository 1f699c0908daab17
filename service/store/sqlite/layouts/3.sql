-- From layout 2. Users are records, and their leaderboards are rankings.
CREATE TABLE records (
    name TEXT PRIMARY KEY,
    data BLOB NOT NULL,
    expires_at INTEGER
);
CREATE INDEX records_by_expiry ON records (expires_at) WHERE expires_at IS NOT NULL;

CREATE TABLE scores (
    ranking TEXT NOT NULL,
    points INTEGER NOT NULL,
    user TEXT NOT NULL,
    PRIMARY KEY (ranking, points, user)
) WITHOUT ROWID;

-- How many users have these points, so that finding a rank need not count every user above it.
CREATE TABLE tallies (
    ranking TEXT NOT NULL,
    points INTEGER NOT NULL,
    users INTEGER NOT NULL,
    PRIMARY KEY (ranking, points)
) WITHOUT ROWID;

-- The latest topics to be announced, for other processes to poll.
CREATE TABLE topics (
    seq INTEGER PRIMARY KEY,
    name TEXT NOT NULL
);

PRAGMA user_version = 3;
