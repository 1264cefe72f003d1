"""Bots for the tests."""


class Timid:
    name = "timid"

    def bet(self, board, player):
        return 0

    def move(self, board):
        return board.legal_moves()[0]


def timid_but(**changes):
    """`timid_but(bet=lambda board, player: 30)`"""
    bot = Timid()
    vars(bot).update(changes)
    return bot
