"""The slash commands a bot has synced, and invocations of them that Discord would let through."""

from .wire import BOT_ID, snowflake

SUBCOMMAND, GROUP, STRING, INTEGER, BOOLEAN, USER, NUMBER = 1, 2, 3, 4, 5, 6, 10
_PYTHON_TYPES = {STRING: (str,), INTEGER: (int,), BOOLEAN: (bool,), NUMBER: (int, float)}


class Commands:
    def __init__(self):
        self.by_guild = {}  # The global ones are under None.

    def overwrite(self, guild_id, definitions):
        ids = {each["name"]: each["id"] for each in self.by_guild.get(guild_id, ())}
        common = {"application_id": str(BOT_ID), "guild_id": guild_id and str(guild_id)}
        self.by_guild[guild_id] = [
            {"description": "", **each, **common, "id": ids.get(each["name"], str(snowflake()))}
            for each in definitions
        ]
        return self.by_guild[guild_id]

    def invocation(self, guild, command, values):
        """The `data` of an interaction."""
        name, *subcommands = command.split()
        definition = _named(name, self.by_guild.get(guild.id, []) + self.by_guild.get(None, []))
        data = {"id": definition["id"], "name": name, "type": 1}
        if definition["guild_id"]:
            data["guild_id"] = definition["guild_id"]
        innermost = data
        for subcommand in subcommands:
            definition = _named(subcommand, definition.get("options", []))
            innermost["options"] = [{"name": subcommand, "type": definition["type"]}]
            innermost = innermost["options"][0]
        declared = definition.get("options", [])
        for option in declared:
            needed = option.get("required") or option["type"] in (SUBCOMMAND, GROUP)
            if needed and option["name"] not in values:
                raise ValueError(f"/{command} needs {option['name']}")
        innermost["options"] = [
            _option(_named(key, declared), value, data) for key, value in values.items()
        ]
        return data


def _named(name, definitions):
    for definition in definitions:
        if definition["name"] == name:
            return definition
    raise LookupError(f"{name!r} is not among {[each['name'] for each in definitions]}")


def _option(declared, value, data):
    if declared["type"] == USER:
        member, value = value, str(value.id)
        resolved = data.setdefault("resolved", {"users": {}, "members": {}})
        resolved["users"][value] = member.user_payload()
        resolved["members"][value] = member.membership_payload()
    elif not _accepts(declared, value):
        raise ValueError(f"Discord would not send {value!r} for {declared}")
    return {"name": declared["name"], "type": declared["type"], "value": value}


def _accepts(declared, value):
    if type(value) not in _PYTHON_TYPES[declared["type"]]:
        return False
    if declared.get("choices"):
        return value in [choice["value"] for choice in declared["choices"]]
    return declared.get("min_value", value) <= value <= declared.get("max_value", value)
