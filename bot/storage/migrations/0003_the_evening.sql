-- format_3_snapshot is `snapshot` in format_3.py. Looks that are yet to be seen move into it.
UPDATE tables SET snapshot = coalesce(
    format_3_snapshot(CAST(snapshot AS BLOB), (
        SELECT json_group_array(json_array(game_number, seat, argument))
        FROM unsent_looks WHERE table_id = tables.id AND verb = 'peek'
    )),
    snapshot
);
DROP TABLE unsent_looks;

-- A private message's kind no longer matters, and remove_at is when its token runs out.
UPDATE temporary_messages SET remove_at = remove_at + 780 WHERE kind LIKE 'look%';
UPDATE temporary_messages SET kind = 'private' WHERE kind NOT IN ('nudge', 'board');
