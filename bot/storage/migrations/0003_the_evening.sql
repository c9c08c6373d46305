-- format_3_snapshot is `snapshot` in format_3.py. Looks that are yet to be seen move into it.
UPDATE tables SET snapshot = coalesce(
    format_3_snapshot(CAST(snapshot AS BLOB), (
        SELECT json_group_array(json_array(game_number, seat, argument))
        FROM unsent_looks WHERE table_id = tables.id AND verb = 'peek'
    )),
    snapshot
);
DROP TABLE unsent_looks;
UPDATE tables SET snapshot = json_set(snapshot, '$.nightly_sips', servers.sip_limit) FROM servers
WHERE servers.guild_id = tables.guild_id AND servers.sip_limit NOT NULL AND json_valid(snapshot);

-- A private message's kind no longer matters, and remove_at is when its token runs out.
UPDATE temporary_messages SET remove_at = remove_at + 780 WHERE kind LIKE 'look%';
UPDATE temporary_messages SET kind = 'private' WHERE kind NOT IN ('nudge', 'board');

-- Single facts about the database itself: see marks.py. A backup brings this table along.
CREATE TABLE IF NOT EXISTS marks (name TEXT PRIMARY KEY, value) WITHOUT ROWID;
INSERT OR IGNORE INTO marks SELECT 'erased', 0 FROM pragma_user_version WHERE user_version;

-- The seconds for which the bot has run without being in the server. NULL while it is there.
ALTER TABLE servers RENAME COLUMN missing_since TO missing_for;
UPDATE servers SET missing_for = 0 WHERE missing_for IS NOT NULL;

-- The loss of choices after which they have chosen sips or points again.
ALTER TABLE people ADD COLUMN chose_after TEXT;
-- When they were last told that the pace had turned a drink into points.
ALTER TABLE people ADD COLUMN told_pace_at REAL;

-- Whether it has been passed on, or the count has been left. Nothing more can be struck from it.
ALTER TABLE ledger ADD COLUMN passed INTEGER NOT NULL DEFAULT 0;
UPDATE ledger SET passed = 1 WHERE struck;

-- A run of results in one server. `format_3.group_nights` fills it in for those already stored.
CREATE TABLE nights (
    id INTEGER PRIMARY KEY,
    guild_id INTEGER NOT NULL,
    began REAL NOT NULL,
    ended REAL NOT NULL,
    is_recapped INTEGER NOT NULL DEFAULT 0, -- by its last table, since its latest result
    recap_channel INTEGER, -- these three are set while that recap is due
    recap_language TEXT,
    recap_nonce TEXT
);
CREATE INDEX nights_by_server ON nights (guild_id);
CREATE INDEX recaps_due ON nights (recap_nonce) WHERE recap_nonce IS NOT NULL;

-- A forgotten person's rows stay, under a negative user_id that is another for each night.
ALTER TABLE results ADD COLUMN night INTEGER;
ALTER TABLE results ADD COLUMN rivals INTEGER NOT NULL DEFAULT 1; -- the other people in that game
ALTER TABLE results ADD COLUMN figures TEXT NOT NULL DEFAULT '{}'; -- JSON, by feat, for awards
ALTER TABLE results ADD COLUMN crowned INTEGER NOT NULL DEFAULT 0; -- one row of a night's champion
CREATE INDEX results_by_night ON results (night);
CREATE INDEX titles ON results (guild_id, user_id, night) WHERE crowned;

UPDATE results SET
    rivals = max(1, (
        SELECT count(*) - 1 FROM results AS other
        WHERE (other.table_id, other.game_number) = (results.table_id, results.game_number)
    )),
    figures = json_patch(iif(comeback, json_object('comeback', comeback), '{}'), (
        SELECT json_group_object(name, figure) FROM (
            SELECT name, CASE WHEN name = 'best_hand' THEN min(value)
                WHEN name LIKE '%ing_call' THEN max(value) ELSE sum(value) END AS figure
            FROM feats INDEXED BY feats_by_person
            WHERE (user_id, guild_id) = (results.user_id, results.guild_id)
            AND name IN ('best_hand', 'winning_call', 'losing_call', 'charlies', 'right_calls')
            AND at BETWEEN results.at - 86400 AND results.at AND table_id = results.table_id
            AND game_number BETWEEN results.game_number AND coalesce((
                SELECT min(later.game_number) - 1 FROM results AS later
                WHERE later.table_id = results.table_id AND later.game_number > results.game_number
            ), game_number)
            GROUP BY name
        )
    ));
