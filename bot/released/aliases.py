"""Where each released name that has moved is now."""

MOVED_MODULES = {
    "bot.tables.actions": "bot.tables.changes.actions",
    "bot.tables.clock": "bot.tables.changes.clock",
    "bot.tables.count_off": "bot.tables.changes.count_off",
    "bot.tables.excusing": "bot.tables.changes.excusing",
    "bot.tables.house_rules": "bot.tables.stored.house_rules",
    "bot.tables.messages": "cogs.delivery.messages",
    "bot.tables.records": "bot.tables.stored.records",
    "bot.tables.seating": "bot.tables.changes.seating",
    "bot.tables.settling": "bot.tables.changes.settling",
    "bot.tables.snapshots": "bot.tables.stored.snapshots",
    "cogs.art.pictures": "cogs.art.drawing",
    "cogs.ui.board": "cogs.delivery.board",
    "cogs.ui.board_layout": "cogs.screens.board_layout",
    "cogs.ui.buttons": "cogs.screens.buttons",
    "cogs.ui.cast": "cogs.screens.cast",
    "cogs.ui.components": "cogs.screens.components",
    "cogs.ui.emojis": "cogs.delivery.emojis",
    "cogs.ui.hole_layout": "cogs.screens.hole_layout",
    "cogs.ui.names": "cogs.screens.names",
    "cogs.ui.notes": "cogs.delivery.notes",
    "cogs.ui.pictures": "cogs.delivery.painter",
    "cogs.ui.private_layout": "cogs.screens.private_layout",
    "cogs.ui.tab_layout": "cogs.screens.tab_layout",
    "cogs.ui.tap": "cogs.delivery.tap",
    "cogs.ui.wire": "cogs.delivery.wire",
}

# By the module that lost them, under its present name.
MOVED_NAMES = {
    "bot.app": {"log": "cogs.ui.registration:log"},
    "bot.cli.invite": {"PERMISSIONS": "cogs.delivery.invitation:PERMISSIONS"},
    "bot.games.brain_damage.wording": {"picture": "bot.games.brain_damage.summary:picture"},
    "bot.tables.changes.seating": {
        "HOST_PATIENCE_SECONDS": "bot.tables.changes.presence:HOST_PATIENCE_SECONDS",
        "announce_return": "bot.tables.changes.presence:announce_return",
        "is_unaccounted_for": "bot.tables.changes.presence:is_unaccounted_for",
        "keep_order": "bot.tables.changes.presence:keep_order",
    },
    "cogs.delivery.board": {
        "BURIED_AFTER_MESSAGES": "cogs.delivery.crowding:BURIED_AFTER_MESSAGES",
    },
    "cogs.delivery.notes": {"WARNING": "cogs.delivery.note_kinds:WARNING"},
}
