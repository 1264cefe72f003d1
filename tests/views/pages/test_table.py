"""The card table, and the viewer as the app mounts it, in a browser."""

import json

import haggis_replay as hr
from haggis_replay.views.pages.renderer import STATIC, script
from haggis_replay.views.pages.replay import replay_data
from haggis_replay.views.pages.table import position_data, short_names
from tests.helpers import RED_AND_BLUE, game, round_
from tests.views.conftest import CUT_OFF, HANDS, PHONE, in_browser
from tests.views.pages.games import annotated

TABLE = """
    window.played = [];
    window.table = cardTable({ onPlay: (cards) => played.push(cards) });
    document.body.append(table.element);
    table.show(data, { pickable: true });"""


def page_with(code, data):
    styles = "".join(path.read_text("utf-8") for path in sorted(STATIC.glob("*.css")))
    return (
        f"<!doctype html><meta charset=utf-8><link rel=icon href=data:,><style>{styles}</style>"
        f"<body><script>{script('viewer.js')}; const data = {json.dumps(data)}; {code}</script>"
    )


def dealt(hand=RED_AND_BLUE):
    return position_data(hr.replay(game(round_("N J", hands=[hand]))).at(1, 0).position)


def test_two_long_names_are_never_cut_to_the_same_text():
    names = tuple(f"The great and {word} eater of the haggis" for word in ("first", "final"))
    labels = short_names((*names, "Bo"))
    assert len(set(labels)) == 3
    assert len(labels[0]) < len(names[0])


@in_browser
def test_each_suit_has_its_own_shape_and_colour_and_a_bare_rank_has_neither(visit):
    code = "document.body.append(cardRow(data))"
    page = visit(page_with(code, ["7b", "7g", "7o", "7r", "7y", "10", "K"]))
    *suited, bare, wild = page.locator(".card").evaluate_all("""cards => cards.map((card) => {
        const { clipPath, backgroundColor, content } = getComputedStyle(card, "::after");
        return [clipPath, backgroundColor, card.ariaLabel, content];
    })""")
    assert [len(set(column)) for column in zip(*suited, strict=True)] == [5, 5, 5, 1]
    assert (suited[0][2], bare[2:], wild[2]) == ("blue 7", ["10", "none"], "wild K")


@in_browser
def test_opponents_sit_across_clockwise_with_the_play_to_beat_in_the_middle(visit):
    position = hr.replay(game("N 2r / E 3r / W pass", players=3), pov="East").at(1, 3).position
    page = visit(page_with(TABLE, position_data(position)))
    north, east, west = (page.get_by_label(n).bounding_box() for n in ("North", "East", "West"))
    play = page.locator(".to-beat").bounding_box()
    assert west["x"] < north["x"]
    assert north["y"] == west["y"] < play["y"] < east["y"]
    assert page.inner_text(".to-beat p") == "To beat: single 3 by East"
    assert "passed" in page.get_by_label("West").inner_text()


@in_browser
def test_cards_are_picked_by_keyboard_and_stay_picked_when_drawn_again(visit):
    page = visit(page_with(TABLE, dealt()))
    for key in ("Tab", "ArrowRight", "Space", "End", "Space"):
        page.keyboard.press(key)
    page.evaluate("table.show(data, { pickable: true })")
    for key in ("Enter", "Escape"):
        page.keyboard.press(key)
    assert page.evaluate("[played, table.picked()]") == [[["2r", "K"]], []]


@in_browser
def test_a_finger_can_pick_any_of_17_cards_on_a_phone_even_of_the_same_name(visit):
    page = visit(page_with(TABLE, dealt("2 2 2 3 3 4 4 5 6 7 8 9 10 10")), size=PHONE)
    cards = page.locator(".near .card").all()
    assert min(card.bounding_box()["width"] for card in cards) >= 34
    for place in (1, 2, 13, 2, 14):
        cards[place].tap()
    assert page.evaluate("table.picked()") == ["2", "10", "J"]
    assert [card.get_attribute("aria-pressed") for card in cards[:3]] == ["false", "true", "false"]
    assert page.evaluate(CUT_OFF) == []


@in_browser
def test_a_name_that_looks_like_a_card_stays_text_in_a_sentence(visit):
    code = "document.body.append(...data.map((name) => h('p', {}, sentence('7b 7r K.', [name]))))"
    page = visit(page_with(code, ["Ann", "7b"]))
    assert [each.locator(".card").count() for each in page.locator("p").all()] == [3, 0]


@in_browser
def test_a_bare_number_in_a_sentence_is_a_card_only_in_quotes_or_as_a_play(visit):
    texts = ["Ann plays 7 7 K (three 7s)", "“7 8 Q as 7-9” costs 9 points", "Ann 7, 10 in bets"]
    code = "document.body.append(...data.map((text) => h('p', {}, sentence(text, ['Ann']))))"
    page = visit(page_with(code, texts))
    assert [each.locator(".card").count() for each in page.locator("p").all()] == [3, 3, 0]


@in_browser
def test_a_name_written_from_right_to_left_keeps_its_number_after_it(visit):
    code = "document.body.append(h('p', {}, sentence(`${data} `, [data]), h('b', {}, 12)))"
    page = visit(page_with(code, "אברהם"))
    assert page.locator("b").bounding_box()["x"] > 20


@in_browser
def test_a_mounted_viewer_takes_newer_data_and_offers_to_try_a_move(visit):
    coached = annotated()
    plain = hr.replay(game(round_("N 2r / E 3g / N J Q K", hands=HANDS)))
    code = """
        window.tried = [];
        const options = { player: "north", address: "/game/1/", onTry: (at) => tried.push(at) };
        window.viewer = mountViewer(document.body, data[0], options);"""
    page = visit(page_with(code, [replay_data(plain), replay_data(coached)]), "#/game/1/r1m3")
    page.get_by_text("Try a move").click()
    page.evaluate("viewer.update(data[1])")
    assert "Blunder" in page.inner_text(".annotation")
    assert page.get_by_label("What to jump to").input_value() == "costly move"
    page.evaluate("viewer.go(1, 3)")
    page.get_by_text("Try a move").click()
    assert page.evaluate("tried") == [
        {"round": 1, "move": 3, "player": "East"},
        {"round": 1, "move": 2, "player": "North"},
    ]
    page.click(".choices .best")
    page.evaluate("viewer.update(data[1])")
    assert page.is_visible(".sampled")
    page.evaluate("viewer.destroy()")
    page.keyboard.press("]")
    assert page.evaluate("location.hash") == "#/game/1/r1m3&player=North"
