import io
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

import pytest
from PIL import Image, ImageChops

from bot.games.pictures import Picture, PictureRow
from cogs.art import table
from cogs.art.colours import GOLD
from cogs.art.description import alt_text
from cogs.art.drawing import draw_picture


def make_rows(count, cells, name="Player", **fields):
    return tuple(
        PictureRow(f"{name}{seat}", f"Seat {seat}", cells, winner=seat == 1, **fields)
        for seat in range(1, count + 1)
    )


def hands(count=2, name="Player"):
    rows = make_rows(count, ("23",), name, cards=("AS", "10H", "QD", "2C"))
    return Picture("hands", "Hole 1", "Cards up!", ("Total",), rows)


def grid(count=2, holes=18, name="Player"):
    columns = (*map(str, range(1, holes + 1)), "Total")
    return Picture(
        "grid", "Scorecard", "", columns, make_rows(count, (*["20"] * holes, "360"), name)
    )


def bars(count=2, bar=5, name="Player"):
    rows = make_rows(count, ("12", "120 sips + 14 points"), name, bar=bar)
    return Picture("bars", "Brain Damage", "", ("Hands won", "Tab"), rows)


def with_last_row(picture, **changes):
    return replace(picture, rows=(*picture.rows[:-1], replace(picture.rows[-1], **changes)))


def drawn(picture):
    return Image.open(io.BytesIO(draw_picture(picture))).convert("RGB")


def changed_box(picture, **changes):
    return ImageChops.difference(drawn(picture), drawn(with_last_row(picture, **changes))).getbbox()


@pytest.mark.parametrize(
    "picture",
    [hands(10), grid(15), grid(2, holes=1), bars(15), bars(bar=0), bars(0)],
    ids=["ten hands", "full grid", "one hole", "full bars", "flat bars", "no rows"],
)
def test_the_extremes_make_a_small_paletted_png(picture):
    png = draw_picture(picture)
    image = Image.open(io.BytesIO(png))
    assert (image.format, image.mode, image.width) == ("PNG", "P", 720)
    assert len(png) < 150_000


@pytest.mark.parametrize("picture", [hands(), grid(), bars()], ids=lambda picture: picture.kind)
class TestEveryKind:
    def test_every_cell_is_drawn(self, picture):
        cells = picture.rows[-1].cells
        for index in range(len(cells)):
            assert changed_box(picture, cells=(*cells[:index], "7", *cells[index + 1 :]))

    @pytest.mark.parametrize("note", ["#2", "left early"])
    def test_a_note_is_drawn(self, picture, note):
        assert changed_box(picture, note=note)

    def test_a_long_name_stays_clear_of_the_cells(self, picture):
        name_right = changed_box(picture, name="W" * 32)[2]
        first_cell_left = changed_box(picture, cells=("88", *picture.rows[-1].cells[1:]))[0]
        assert name_right < first_cell_left

    def test_an_undrawable_name_is_drawn_as_its_stand_in(self, picture):
        assert drawn(with_last_row(picture, name="田中")) == drawn(
            with_last_row(picture, name="Seat 2")
        )


def test_every_card_is_drawn():
    cards = hands().rows[-1].cards
    for slot in range(4):
        assert changed_box(hands(), cards=(*cards[:slot], "7S", *cards[slot + 1 :]))


def test_a_winner_has_a_crown_as_well_as_a_colour():
    nameless = replace(hands().rows[0], name="", stand_in="")
    image = drawn(replace(hands(), rows=(nameless,)))
    before_the_name = image.crop((36, image.height - 90, 70, image.height - 50))
    pixels = {colour: count for count, colour in before_the_name.getcolors()}
    assert 100 < pixels[GOLD] < 1000


def test_bars_are_in_proportion():
    left, _, right, _ = changed_box(bars(bar=10), bar=0)
    half_way = changed_box(bars(bar=10), bar=5)[0]
    assert half_way == pytest.approx((left + right) / 2, abs=10)


def test_a_heading_calls_a_player_what_their_row_does():
    picture = with_last_row(hands(), name="田中")
    assert drawn(replace(picture, subtitle="田中 wins 🎉")) == drawn(
        replace(picture, subtitle="Seat 2 wins")
    )


def test_threads_draw_the_same_pictures():
    pictures = [hands(name=name) for name in ("Ωμέγα", "Щука", "Þórð", "Çağrı")] * 3
    with ThreadPoolExecutor(6) as pool:
        together = list(pool.map(draw_picture, pictures))
    assert together == [draw_picture(picture) for picture in pictures]


def test_alt_text_gives_the_facts():
    assert alt_text(with_last_row(hands(), name="田中", note="called GOLF!")) == (
        "Hole 1. Cards up! Player1 (winner): A♠ 10♥ Q♦ 2♣, total 23. "
        "田中 (called GOLF!): A♠ 10♥ Q♦ 2♣, total 23."
    )
    assert alt_text(grid(1, holes=2)) == "Scorecard. Player1 (winner): holes 20 20, total 360."
    assert alt_text(bars(1)).endswith("(winner): hands won 12, tab 120 sips + 14 points.")


def test_long_alt_text_drops_the_holes_but_keeps_every_total():
    text = alt_text(grid(15, name="W" * 30))
    assert len(text) <= 1024
    assert text.count("total 360") == 15


def test_alt_text_that_still_does_not_fit_counts_the_rows_left_out():
    text = alt_text(replace(bars(40, name="🍺" * 30), title="T" * 2000))
    assert len(text.encode("utf-16-le")) // 2 <= 1024
    assert text.endswith(f"And {40 - text.count('hands won')} more.")


def test_a_title_that_names_two_people_is_drawn_whole(monkeypatch):
    title, drawn, draw = "Eleanor and Francisco share the night", [], table.lettering
    monkeypatch.setattr(table, "lettering", lambda *what: drawn.append(what[0]) or draw(*what))
    draw_picture(Picture("bars", title, "", ("Score",), (PictureRow("Eleanor", "", ("9",)),)))
    assert title in drawn
