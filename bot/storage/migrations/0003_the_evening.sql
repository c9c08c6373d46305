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
