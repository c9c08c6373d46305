-- Times are Unix seconds. Ids of servers, channels, users and messages are Discord's.

-- Live tables only: closing one deletes its row.
CREATE TABLE tables (
    id INTEGER PRIMARY KEY,
    guild_id INTEGER NOT NULL,
    channel_id INTEGER NOT NULL UNIQUE,
    snapshot TEXT NOT NULL
);

-- Where a table's board is. The token edits it outside Discord's global rate limit.
CREATE TABLE boards (
    table_id INTEGER PRIMARY KEY REFERENCES tables ON DELETE CASCADE,
    message_id INTEGER,
    token TEXT,
    token_expires_at REAL NOT NULL,
    posting_nonce TEXT, -- set while a new board is on its way, so that a restart can find it
    posting_token TEXT
);

-- Snapshots that could not be read, kept for a bug report.
CREATE TABLE set_aside (
    id INTEGER PRIMARY KEY,
    guild_id INTEGER NOT NULL,
    at REAL NOT NULL,
    snapshot TEXT NOT NULL
);

-- Peeks, private hands and nudges that must be taken down even after a restart.
CREATE TABLE temporary_messages (
    id INTEGER PRIMARY KEY,
    guild_id INTEGER NOT NULL,
    channel_id INTEGER NOT NULL,
    user_id INTEGER NOT NULL,
    kind TEXT NOT NULL,
    token TEXT,
    message_id INTEGER,
    remove_at REAL NOT NULL
);

CREATE TABLE records (
    table_id INTEGER NOT NULL,
    game_number INTEGER NOT NULL,
    guild_id INTEGER NOT NULL,
    channel_id INTEGER NOT NULL,
    at REAL NOT NULL,
    finished INTEGER NOT NULL,
    body TEXT NOT NULL, -- format 1, with stand-ins for people's names
    PRIMARY KEY (table_id, game_number)
);
CREATE INDEX records_by_channel ON records (channel_id, at);
CREATE INDEX records_by_age ON records (at);
CREATE INDEX records_by_guild ON records (guild_id);

-- Names are kept apart from the record, so that forgetting someone is one delete.
CREATE TABLE record_seats (
    table_id INTEGER NOT NULL,
    game_number INTEGER NOT NULL,
    seat INTEGER NOT NULL,
    user_id INTEGER NOT NULL,
    name TEXT NOT NULL,
    PRIMARY KEY (table_id, game_number, seat),
    FOREIGN KEY (table_id, game_number) REFERENCES records ON DELETE CASCADE
) WITHOUT ROWID;
CREATE INDEX record_seats_by_user ON record_seats (user_id);

CREATE TABLE people (
    guild_id INTEGER NOT NULL,
    user_id INTEGER NOT NULL,
    name TEXT NOT NULL,
    welcomed INTEGER NOT NULL DEFAULT 0,
    for_points INTEGER NOT NULL DEFAULT 0,
    sip_limit INTEGER,
    PRIMARY KEY (guild_id, user_id)
) WITHOUT ROWID;

CREATE TABLE servers (
    guild_id INTEGER PRIMARY KEY,
    turn_seconds INTEGER, -- NULL in any column means the default
    sip_limit INTEGER,
    points_only INTEGER,
    missing_since REAL -- when the bot first found itself no longer a member
);

CREATE TABLE house_rules (
    guild_id INTEGER NOT NULL,
    game TEXT NOT NULL,
    name TEXT NOT NULL,
    value TEXT NOT NULL, -- JSON
    PRIMARY KEY (guild_id, game, name)
) WITHOUT ROWID;

-- The reason is the game's ("bust"). Why sips became points is never stored.
CREATE TABLE ledger (
    table_id INTEGER NOT NULL,
    serial INTEGER NOT NULL,
    game_number INTEGER NOT NULL,
    guild_id INTEGER NOT NULL,
    user_id INTEGER NOT NULL,
    game TEXT NOT NULL,
    at REAL NOT NULL,
    sips INTEGER NOT NULL,
    points INTEGER NOT NULL,
    reason TEXT NOT NULL,
    ranked INTEGER NOT NULL, -- false for a game with a single human, or a seat they had left
    UNIQUE (table_id, serial)
);
CREATE INDEX ledger_by_person ON ledger (user_id, guild_id, at);
CREATE INDEX ledger_by_time ON ledger (guild_id, at);

-- Wins and other stats, from ranked games only.
CREATE TABLE feats (
    guild_id INTEGER NOT NULL,
    user_id INTEGER NOT NULL,
    game TEXT NOT NULL,
    at REAL NOT NULL,
    name TEXT NOT NULL,
    value INTEGER NOT NULL
);
CREATE INDEX feats_by_person ON feats (user_id, guild_id);
CREATE INDEX feats_by_time ON feats (guild_id, name, at);

-- All-time sums, kept by the triggers below so that the leaderboard never scans the ledger.
CREATE TABLE totals (
    guild_id INTEGER NOT NULL,
    user_id INTEGER NOT NULL,
    game TEXT NOT NULL,
    sips INTEGER NOT NULL DEFAULT 0,
    points INTEGER NOT NULL DEFAULT 0,
    wins INTEGER NOT NULL DEFAULT 0,
    PRIMARY KEY (guild_id, user_id, game)
) WITHOUT ROWID;

CREATE TRIGGER ledger_added AFTER INSERT ON ledger WHEN new.ranked BEGIN
    INSERT INTO totals (guild_id, user_id, game, sips, points)
    VALUES (new.guild_id, new.user_id, new.game, new.sips, new.points)
    ON CONFLICT (guild_id, user_id, game)
    DO UPDATE SET sips = sips + new.sips, points = points + new.points;
END;

CREATE TRIGGER ledger_changed AFTER UPDATE ON ledger WHEN new.ranked BEGIN
    UPDATE totals SET sips = sips + new.sips - old.sips, points = points + new.points - old.points
    WHERE (guild_id, user_id, game) = (new.guild_id, new.user_id, new.game);
END;

CREATE TRIGGER ledger_removed AFTER DELETE ON ledger WHEN old.ranked BEGIN
    UPDATE totals SET sips = sips - old.sips, points = points - old.points
    WHERE (guild_id, user_id, game) = (old.guild_id, old.user_id, old.game);
END;

CREATE TRIGGER win_added AFTER INSERT ON feats WHEN new.name = 'wins' BEGIN
    INSERT INTO totals (guild_id, user_id, game, wins)
    VALUES (new.guild_id, new.user_id, new.game, new.value)
    ON CONFLICT (guild_id, user_id, game) DO UPDATE SET wins = wins + new.value;
END;

-- Asks the process that holds a live table to take a person out of it.
CREATE TABLE erasures (
    guild_id INTEGER NOT NULL,
    channel_id INTEGER NOT NULL,
    user_id INTEGER NOT NULL,
    PRIMARY KEY (channel_id, user_id)
) WITHOUT ROWID;
