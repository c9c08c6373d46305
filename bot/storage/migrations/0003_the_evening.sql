-- format_3_snapshot is `snapshot` in format_3.py.
UPDATE tables SET snapshot = coalesce(format_3_snapshot(CAST(snapshot AS BLOB)), snapshot);
