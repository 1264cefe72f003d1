from haggis_replay.rules import cards as c


def test_card_points():
    assert c.points(c.NATURALS) + 3 * c.points(c.WILDS) == 50
    assert [c.points(c.CARDS[name]) for name in ("2r", "3r", "9b", "10b", "J", "Q", "K")] == [
        0,
        1,
        1,
        0,
        2,
        3,
        5,
    ]
