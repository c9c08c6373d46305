-- Sips that were poured and then passed on. They still use up the night's limit.
ALTER TABLE ledger ADD COLUMN struck INTEGER NOT NULL DEFAULT 0;

-- Which game a stat came from, so that it can be taken back. NULL in rows from format 1.
ALTER TABLE feats ADD COLUMN table_id INTEGER;
ALTER TABLE feats ADD COLUMN game_number INTEGER;

CREATE TRIGGER win_removed AFTER DELETE ON feats WHEN old.name = 'wins' BEGIN
    UPDATE totals SET wins = wins - old.value
    WHERE (guild_id, user_id, game) = (old.guild_id, old.user_id, old.game);
END;

-- The last notice about their limit: 1 for near it and 2 for at it, which limit, and when.
ALTER TABLE people ADD COLUMN told_level INTEGER NOT NULL DEFAULT 0;
ALTER TABLE people ADD COLUMN told_limit INTEGER;
ALTER TABLE people ADD COLUMN told_at REAL;

-- Taken off the leaderboards by a moderator, until they play again.
ALTER TABLE people ADD COLUMN unlisted INTEGER NOT NULL DEFAULT 0;

CREATE TRIGGER played_again AFTER INSERT ON feats BEGIN
    UPDATE people SET unlisted = 0
    WHERE (guild_id, user_id) = (new.guild_id, new.user_id) AND unlisted;
END;

CREATE TRIGGER booked_again AFTER INSERT ON ledger WHEN new.ranked BEGIN
    UPDATE people SET unlisted = 0
    WHERE (guild_id, user_id) = (new.guild_id, new.user_id) AND unlisted;
END;

-- A Discord locale code. NULL leaves it to whoever opens a table.
ALTER TABLE servers ADD COLUMN language TEXT;

ALTER TABLE erasures ADD COLUMN table_id INTEGER;
UPDATE erasures SET table_id = (SELECT id FROM tables WHERE channel_id = erasures.channel_id);

-- Servers in which the slash commands are registered through DEV_GUILD_ID.
CREATE TABLE command_servers (guild_id INTEGER PRIMARY KEY);

-- Each person's standing in a finished Golf match or whole game. Ranked ones only.
CREATE TABLE results (
    table_id INTEGER NOT NULL,
    game_number INTEGER NOT NULL, -- of a match's first hole
    guild_id INTEGER NOT NULL,
    user_id INTEGER NOT NULL,
    game TEXT NOT NULL,
    at REAL NOT NULL,
    place INTEGER NOT NULL, -- among all seats, computers too
    score INTEGER NOT NULL,
    won INTEGER NOT NULL,
    comeback INTEGER NOT NULL, -- how far behind a winner had been
    UNIQUE (table_id, game_number, user_id)
);
CREATE INDEX results_by_time ON results (guild_id, at);
CREATE INDEX results_by_person ON results (user_id, guild_id);

-- For servers with history from before results were kept.
CREATE TABLE results_since (guild_id INTEGER PRIMARY KEY, at REAL NOT NULL);
INSERT INTO results_since SELECT DISTINCT guild_id, strftime('%s', 'now') FROM feats;

CREATE TABLE badges (
    user_id INTEGER NOT NULL,
    guild_id INTEGER NOT NULL,
    badge TEXT NOT NULL,
    game TEXT NOT NULL,
    at REAL NOT NULL,
    table_id INTEGER NOT NULL,
    UNIQUE (user_id, guild_id, badge)
);
CREATE INDEX badges_by_time ON badges (guild_id, at);

-- For the export, which pages through a server's stats in order of time.
CREATE INDEX feats_in_order ON feats (guild_id, at);

-- The slash commands at the last sync: a hash of ours, and of Discord's copy.
CREATE TABLE synced_commands (fingerprint TEXT NOT NULL);

-- A peek, from its commit until Discord has it. One that a kill leaves here is given back.
CREATE TABLE unsent_looks (
    id INTEGER PRIMARY KEY, -- of the tap
    token TEXT NOT NULL,
    table_id INTEGER NOT NULL REFERENCES tables ON DELETE CASCADE,
    game_number INTEGER NOT NULL,
    serial INTEGER, -- of its booking, if it was paid for
    seat INTEGER NOT NULL,
    verb TEXT NOT NULL,
    argument INTEGER
);

-- The earlier moves and shuffles of a long game in progress, which its snapshot leaves out.
CREATE TABLE history (
    table_id INTEGER NOT NULL REFERENCES tables ON DELETE CASCADE,
    first_move INTEGER NOT NULL,
    body TEXT NOT NULL, -- JSON: [moves, shuffles]
    PRIMARY KEY (table_id, first_move)
);

-- The ranked ledger summed by UTC day, so that a month's leaderboard reads few rows.
CREATE TABLE daily_tabs (
    guild_id INTEGER NOT NULL,
    user_id INTEGER NOT NULL,
    day INTEGER NOT NULL, -- since 1970
    game TEXT NOT NULL,
    sips INTEGER NOT NULL,
    points INTEGER NOT NULL,
    PRIMARY KEY (guild_id, user_id, day, game)
) WITHOUT ROWID;

INSERT INTO daily_tabs
SELECT guild_id, user_id, CAST(at / 86400 AS INTEGER), game, sum(sips), sum(points)
FROM ledger WHERE ranked GROUP BY 1, 2, 3, 4;

CREATE TRIGGER day_added AFTER INSERT ON ledger WHEN new.ranked BEGIN
    INSERT INTO daily_tabs VALUES (
        new.guild_id, new.user_id, CAST(new.at / 86400 AS INTEGER), new.game, new.sips, new.points
    ) ON CONFLICT (guild_id, user_id, day, game)
    DO UPDATE SET sips = sips + new.sips, points = points + new.points;
END;

-- A row that comes to nothing goes, so erasing someone's drinks erases these too.
CREATE TRIGGER day_removed AFTER DELETE ON ledger WHEN old.ranked BEGIN
    UPDATE daily_tabs SET sips = sips - old.sips, points = points - old.points
    WHERE (guild_id, user_id, day, game)
        = (old.guild_id, old.user_id, CAST(old.at / 86400 AS INTEGER), old.game);
    DELETE FROM daily_tabs WHERE NOT (sips OR points)
        AND (guild_id, user_id, day) = (old.guild_id, old.user_id, CAST(old.at / 86400 AS INTEGER));
END;

CREATE TRIGGER day_changed AFTER UPDATE ON ledger WHEN new.ranked BEGIN
    UPDATE daily_tabs SET sips = sips - old.sips, points = points - old.points
    WHERE (guild_id, user_id, day, game)
        = (old.guild_id, old.user_id, CAST(old.at / 86400 AS INTEGER), old.game);
    INSERT INTO daily_tabs VALUES (
        new.guild_id, new.user_id, CAST(new.at / 86400 AS INTEGER), new.game, new.sips, new.points
    ) ON CONFLICT (guild_id, user_id, day, game)
    DO UPDATE SET sips = sips + new.sips, points = points + new.points;
    DELETE FROM daily_tabs WHERE NOT (sips OR points)
        AND (guild_id, user_id, day) = (old.guild_id, old.user_id, CAST(old.at / 86400 AS INTEGER));
END;

-- It holds all that a period's wins need, each person's rows together.
DROP INDEX feats_by_person;
CREATE INDEX feats_by_person ON feats (user_id, guild_id, name, at, game, value);
