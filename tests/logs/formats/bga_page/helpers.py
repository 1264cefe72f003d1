"""Pages of Board Game Arena for tests to read."""

import quopri
from datetime import datetime
from functools import cache

import haggis_replay as hr

START = datetime(2026, 3, 14, 23, 50)
PAGE = """\
North wins: 5 points
Replay Haggis #77
1st
North
(116 pt)
2nd
East
(10 pt)
Game log
Move 1 : 9/11/2024 8:35:27 PM
The color of North has been chosen according to their preferences. Change my preferences.
North starts a new round
Move 2 : 8:36:00 PM
North bets 5 points
Move 3 : 8:37:00 PM
North plays 2-2-3-3-4-4-5-5-6-6-7-7-8-8
Move 4 : 8:38:00 PM
North wins the trick and scores 6 points
Move 5 : 8:39:00 PM
North plays J-Q-K
North goes out and scores 85 points from 17 cards of East
North scores 5 points from a successful bet
East scores 10 points as North won this trick with a bomb
North scores 20 points from remaining cards of East and Haggis
East: 2, 2, 3, 3, 4, 4, 5, 5, 6, 6, 7, 7, 8, 8, J, Q, K
Haggis: 9, 9, 9, 9, 10, 10, 10, 10
The end of the game: North wins!
East starts a new round
East plays 4-4
+5 points
"""


@cache
def simulated(players, seed):
    return next(hr.simulate(players=players, seed=seed, rules="bga"))


def log(*lines):
    return "\n".join(["Move 1 : 3/14/2026 8:00:00 PM", "North starts a new round", *lines])


def mhtml(page):
    return (
        b"From: <Saved by Blink>\r\nSubject: =?utf-8?Q?Board=20Game?=\r\n =?utf-8?Q?=20Arena?=\r\n"
        b'Content-Type: multipart/related;\r\n\ttype="text/html";\r\n\tboundary="--cut"\r\n\r\n'
        b"----cut\r\nContent-Type: text/html\r\nContent-Transfer-Encoding: quoted-printable\r\n\r\n"
        + quopri.encodestring(page.encode()).replace(b"\n", b"\r\n")
        + b"\r\n----cut\r\nContent-Type: text/html\r\n\r\n<p>A frame</p>\r\n----cut--\r\n"
    )


def statuses(path):
    return [audit.status for audit in hr.audit_all(path)]


def reason(path):
    (audit,) = hr.audit_all(path)
    assert audit.status == "unreadable"
    return audit.findings[0].message
