"""Taps reach the bot as they reach any other: through discord.py's own events."""


async def test_a_hosts_own_listener_hears_buttons_and_has_its_own_to_itself(golf):
    heard = []

    async def on_interaction(interaction):
        heard.append((interaction.custom_id.split(":")[0], interaction))

    golf.env.bot.add_listener(on_interaction)
    await golf.tap(golf.ann, "Draw")
    golf.env.backend.emit("INTERACTION_CREATE", golf.payload_of(golf.ann, golf.board, "theirs:1"))
    await golf.env.settle()
    assert [(whose, each.response.is_done()) for whose, each in heard] == [
        ("nh", True),
        ("theirs", False),
    ]


async def test_a_hosts_own_listener_can_still_read_a_tap_once_it_is_answered(golf):
    heard = []

    async def on_interaction(interaction):
        heard.append(interaction)

    golf.env.bot.add_listener(on_interaction)
    await golf.tap(golf.ann, "Draw")
    [tap] = heard
    assert (tap.user.id, tap.message.id) == (golf.ann.id, golf.board.id)


async def test_a_tap_that_names_its_channel_by_id_alone_is_answered(golf):
    payload = golf.payload_of(golf.ann, golf.board, golf.board.id_of("move"))
    payload["channel_id"] = payload.pop("channel")["id"]
    golf.env.backend.emit("INTERACTION_CREATE", payload)
    await golf.env.settle()
    assert "You drew" in golf.told(golf.ann)
