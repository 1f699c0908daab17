-- From layout 3. Games and boards no longer expire by themselves. A game's `expires_at` and a
-- document's life now only tell the upgrade what an earlier release had in mind.
DROP INDEX games_by_expiry;
DROP INDEX lives_by_expiry;

PRAGMA user_version = 4;
