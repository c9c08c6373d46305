"""An answer holds in every state in which it can be given."""


async def test_start_takes_the_options_that_the_refusals_point_to(club):
    assert "option to `start`" in await club.refused(club.ann, "houserules timer", seconds=20)
    assert "`start`" not in await club.refused(club.ann, "houserules limit", sips=5)
    assert "at least 15" in await club.refused(club.ann, "golf start", timer=5)
    await club.hole(timer=20, points_only=True)
    assert (club.table.setup.turn_seconds, club.tab(club.bob)) == (20, (0, 20))


async def test_start_cannot_bring_drinks_to_a_points_only_server(club):
    await club.slash(club.member("Admin", manage_guild=True), "houserules points_only", on=True)
    await club.hole(points_only=False)
    assert club.tab(club.bob) == (0, 20)


async def test_an_empty_filter_is_not_an_empty_tab(club):
    await club.hole()
    await club.wait(13 * 3600)
    for options in ({"period": "tonight"}, {"game": "braindamage"}):
        assert "on the tab yet" not in await club.slash(club.ann, "drinks leaderboard", **options)


async def test_nobody_is_back_on_sips_where_there_are_none(club):
    async def answer():
        return await club.slash(club.bob, "drinks sober", on=False)

    assert "back on sips" in await answer()
    await club.start("golf", points_only=True)
    assert "Everyone at this one plays for points" in await answer()
    await club.slash(club.member("Admin", manage_guild=True), "houserules points_only", on=True)
    assert "everyone in this server plays for points" in await answer()


async def test_resuming_a_table_that_waited_for_its_host_is_no_mistake(golf):
    await golf.wait(4 * 90)
    host = next(who for who in (golf.ann, golf.bob) if who.id == golf.table.host)
    assert "isn't paused" not in await golf.slash(host, "table resume")
    assert golf.table.pause is None


async def test_one_sip_is_singular(club):
    admin = club.member("Admin", manage_guild=True)
    assert "Up to 1 sip in" in await club.slash(admin, "houserules limit", sips=1)


async def test_someone_at_the_table_is_not_told_to_join_it(golf):
    assert "Join" not in await golf.refused(golf.bob, "golf start")


async def test_next_does_not_say_cards_are_out_when_it_shows_the_scorecard(club):
    await club.start("golf", holes=2)
    answers = []
    for _ in range(2):
        await club.finish_hole(club.ann, club.bob)
        answers.append(await club.slash(club.ann, "table next"))
    assert ["Cards are out" in answer for answer in answers] == [True, False]
