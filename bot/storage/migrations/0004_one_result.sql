-- format_4.py then rewrites the live tables.

-- When sips were poured, by a clock that is never set: see steady_clock.py. NULL for points.
ALTER TABLE ledger ADD COLUMN steady_at REAL;
UPDATE ledger SET steady_at = at
WHERE sips + struck AND at > (SELECT max(at) FROM ledger) - 86400;
CREATE INDEX pours_by_person ON ledger (user_id, steady_at) WHERE steady_at IS NOT NULL;

-- The end of the latest break from drinks that they were told of.
ALTER TABLE people RENAME COLUMN told_pace_at TO told_of_break_until;
UPDATE people SET told_of_break_until = NULL;

-- Playing for points follows the person into every server.
CREATE INDEX people_by_id ON people (user_id);
UPDATE people SET for_points = 1 WHERE user_id IN (SELECT user_id FROM people WHERE for_points);

-- The loss of choices after which a moderator has confirmed the server's rules.
ALTER TABLE servers ADD COLUMN chose_after TEXT;

UPDATE marks SET name = replace(name, 'deal afresh ', 'restored '), value = 'moved'
WHERE name GLOB 'deal afresh *';

-- The tips that someone has had. The tip called 'off' says that they want no more.
CREATE TABLE tips (
    user_id INTEGER NOT NULL,
    tip TEXT NOT NULL,
    guild_id INTEGER NOT NULL,
    at REAL NOT NULL,
    UNIQUE (user_id, tip, guild_id)
);

-- How many winners someone picked in a match or game, whether or not they played in it.
CREATE TABLE picks (
    night INTEGER NOT NULL,
    guild_id INTEGER NOT NULL,
    table_id INTEGER NOT NULL,
    game_number INTEGER NOT NULL,
    user_id INTEGER NOT NULL,
    right_calls INTEGER NOT NULL
);
CREATE INDEX picks_by_night ON picks (night);

-- For a hole, the number of its match's first.
ALTER TABLE records ADD COLUMN first_game INTEGER;
