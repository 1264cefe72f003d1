from copy import deepcopy


def with_unseen_cards_swapped(game, player, random):
    """The game with the last round's cards that `player` has not seen dealt again."""
    game = deepcopy(game)
    round_ = game.rounds[-1]
    played = {card for move in round_.moves for card in (move.play or "").split()}
    piles = {name: hand.split() for name, hand in round_.hands.items() if name != player}
    piles[None] = round_.haggis.split()
    unseen = [card for pile in piles.values() for card in pile if card not in played]
    random.shuffle(unseen)
    dealt = {
        name: " ".join(card if card in played else unseen.pop() for card in pile)
        for name, pile in piles.items()
    }
    round_.haggis = dealt.pop(None)
    round_.hands |= dealt
    return type(game).from_dict(game.to_dict())
