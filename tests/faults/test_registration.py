"""Slash commands are listed once, whatever DEV_GUILD_ID was before."""

from tests.faults.venue import Venue, told, until


async def test_setting_changing_and_clearing_the_development_server(tmp_path):
    async with Venue.open(tmp_path) as venue:
        first, second = venue.discord.add_guild(), venue.discord.add_guild()
        for guild in (None, first, second, None):
            await venue.launch(DEV_GUILD_ID=guild.id if guild else "")
            listed = [where for where, found in venue.discord.commands.by_guild.items() if found]
            assert listed == [guild and guild.id]
            await venue.kill()


async def test_a_servers_own_copy_from_another_database_goes_when_it_is_used(own_venue):
    commands, guild = own_venue.discord.commands, own_venue.discord.add_guild()
    commands.overwrite(guild.id, commands.by_guild[None])
    assert "/golf start" in await told(guild.add_member("Ann").slash(guild.add_channel(), "help"))
    await until(lambda: not commands.by_guild[guild.id])


async def test_commands_are_synced_only_when_ours_or_discords_have_changed(tmp_path):
    async with Venue.open(tmp_path) as venue:
        commands = venue.discord.commands

        async def syncs(**settings):
            venue.discord.calls.reset()
            await venue.launch(**settings)
            await venue.kill()
            return len(venue.discord.calls.matching("PUT"))

        assert [await syncs(), await syncs()] == [1, 0]
        commands.overwrite(None, commands.by_guild[None][1:])
        assert [await syncs(), await syncs(AGE_RESTRICTED_COMMANDS=True)] == [1, 1]
