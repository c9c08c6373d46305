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

ALTER TABLE erasures ADD COLUMN table_id INTEGER;
UPDATE erasures SET table_id = (SELECT id FROM tables WHERE channel_id = erasures.channel_id);

-- Servers in which the slash commands are registered through DEV_GUILD_ID.
CREATE TABLE command_servers (guild_id INTEGER PRIMARY KEY);
