from tests.helpers import EXAMPLE, SAMPLES, WALKOVER, game


def test_plain_replay(haggis, saved):
    path = saved([game(WALKOVER), game(WALKOVER, EXAMPLE, WALKOVER)])
    out = haggis("replay", path, "--game", 2, "--round", 2, "--plain").out
    assert "North plays 3g 5g 7g 9g (suited bomb)" in out
    assert ["North", "77", "168", "20", "12", "0", "15", "30"] in [
        line.split() for line in out.splitlines()
    ]
    assert "Round 3" not in out
    assert "--game N" in haggis("replay", path).err


def test_a_plain_point_of_view_lists_the_unseen_cards(haggis):
    assert "Not yet seen: 2" in haggis("replay", SAMPLES / "two_players.json", "--pov", "North").out
