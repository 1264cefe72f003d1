"""What one heading of a score sheet means, in five languages or by the user's own word."""

import re
from collections.abc import Mapping
from functools import lru_cache
from typing import NamedTuple

from haggis_replay.errors import HaggisError, brief, unknown
from haggis_replay.logs.formats.sheets.cells import number
from haggis_replay.logs.notation import name_key, unaccented
from haggis_replay.words import command_line

GAME_ROLES = ("game", "date", "time", "rules", "target", "comment")
SCORE_ROLES = ("score", "going_out", "cards", "bets")
PLAYER_ROLES = (*SCORE_ROLES, "bet", "out", "total")
OUTCOMES = ("winner", "loser")
"""The seats that are named for how the game ended. The others have a number or a letter."""
FORCED_ROLES = ("member", "tag", "ignore")
"""The roles that no heading has by itself. A member's column holds that player's scores."""

# Each role's headings, without accents: in English, Italian, German, French and Spanish.
_HEADINGS = {
    "game": "game, partita, spiel, partie, partida",
    "date": "date, data, datum, fecha",
    "time": "time, orario, uhrzeit, heure, hora",
    "rules": "rules, rule set, ruleset, regole, regeln, regles, reglas",
    "target": "target, obiettivo, ziel, objectif, objetivo",
    "comment": "comment, comments, commento, commenti, kommentar, commentaire, comentario",
    "round": "round, rnd, rd, hand, deal, mano, smazzata, runde, manche, donne, ronda",
    "player": "player, player name, name, giocatore, nome, spieler, joueur, nom, jugador, nombre",
    "winner": "winner, winning, vincitore, vincente, sieger, gewinner, gagnant, vainqueur, ganador",
    "loser": "loser, losing, perdente, sconfitto, verlierer, perdant, perdedor",
    "score": "score, scores, points, pts, punti, punteggio, punkte, pkt, puntos, puntuacion, "
    "round score, hand score, round points, punti mano, rundenpunkte",
    "result": "result, risultato, resultat, resultado",
    "going_out": "going out, goingout, chiusura, uscita, sortie, salida",
    "cards": "cards, card points, carte, punti carte, karten, kartenpunkte, cartes, cartas",
    "bets": "bets, bet points, scommesse, punti scommesse, wetten, wettpunkte, apuestas",
    "bet": "bet, scommessa, puntata, wette, ansage, pari, mise, apuesta",
    "out": "out, went out, first out, out first, chiude, chiuso, raus, sorti",
    # A spreadsheet labels a row of sums in its own language, so this has more.
    "total": "total, totals, tot, running total, running, cumulative, final, final score, "
    "total score, total points, sum, totale, totali, punti totali, punteggio totale, somma, "
    "parziale, progressivo, summe, gesamt, gesamtpunkte, score total, puntos totales, "
    "ergebnis, stand, endstand, zwischenstand, somme, cumul, totaux, suma, acumulado, totales, "
    "totaal, totalt, summa, razem, celkem, итого, σ, 合計, 合计, 합계",  # noqa: RUF001
}
# Headings that may stand above numbers, but are nobody's name.
_GAME_LABELS = (
    "table board season year month week wk day night evening session meeting match game division "
    "league group pool heat stage event tournament venue place room players "
    "tavolo stagione anno settimana serata giornata turno girone torneo luogo sede "
    "tisch saison jahr woche abend spieltag gruppe turnier ort "
    "annee semaine soiree journee poule tournoi lieu mesa temporada semana jornada grupo lugar"
)
_ROUND_LABELS = (
    "note notes remarks winner dealer leader lead margin diff difference check haggis minutes mins "
    "duration hand deal cards left leftovers tricks bombs "
    "mazziere differenza scarto durata bombe geber differenz dauer bomben donneur ecart duree "
    "diferencia duracion bombas notas"
)
_SUMMARY = re.compile(
    r"(average|avg|mean|median|max|min|best|highest|lowest|difference|diff|margin|wins|won|winner"
    r"|place|rank|position|count|grand|season|media|differenza|vittorie|vinte|vincitore"
    r"|durchschnitt|schnitt|mittelwert|differenz|siege|sieger|moyenne|ecart|victoires|gagnant"
    r"|promedio|diferencia|victorias|ganador)\b"
)
_NUMBER_WORDS = ("no", "nr", "num", "number", "id", "n°", "numero", "nummer")
_FILLERS = ("of", "the", "s", "di", "del", "des", "du", "de")


def normalise(text: str) -> str:
    """A heading or label in lower case, without accents, punctuation or extra spaces."""
    return " ".join(re.sub(r"[-_*:.#?¿()'’]", " ", unaccented(name_key(text))).split())


_ROLES = {normalise(each): role for role, all_ in _HEADINGS.items() for each in all_.split(", ")}
_ROUND_WORD = f"(?:r|{_HEADINGS['round'].replace(', ', '|')})"
_ROUND = re.compile(
    rf"{_ROUND_WORD}?[ .#_]*(\d{{1,6}})(?:st|nd|rd|th|[.,]0*|[):°ªºaoe]|re|ère)?(?: {_ROUND_WORD})?"
)
_WORDS = _ROLES | {"one": "1", "two": "2", "three": "3"}
_COMPOUND = re.compile(r"(?:(?<=winner)|(?<=loser)|(?<=sieger)|(?<=verlierer))(?=score|p[ou])")
"""The place where two words are run together, as in `WinnerScore` and `Siegerpunkte`."""
_SPARE_PLAYER = re.compile(r"^player (?=.*(?:player|winner|loser))|(?<=.) player$")
"""A word that adds nothing, as `name` does in `Player 1 name` and `Name of the winner`."""
_PLAYER_ROLE = "|".join(PLAYER_ROLES)
_SEAT = re.compile(
    rf"(?:(?P<role_before>{_PLAYER_ROLE}) )?"
    r"(?:(?P<outcome>winner|loser)|(?P<prefix>player |p |[jgs] |sp )?(?P<seat>[1-9a-d]))"
    rf"(?: (?P<role_after>{_PLAYER_ROLE}))?"
)


class Column(NamedTuple):
    name: str
    """The heading, as it was written."""
    role: str | None = None
    """What the column holds: a key of `_HEADINGS`, one of `FORCED_ROLES`, or None if unknown.

    Two more are kept as tags: "misplaced" is a known heading that has no place in its layout, and
    "unknown" is an unknown one below a player's name.
    """
    owner: str | int | None = None
    """The player, the seat ("1", "winner") or the round (1) that the whole column belongs to."""

    @property
    def meaning(self) -> tuple[str | None, str | int | None]:
        return self.role, self.owner


class Glossary:
    """The meanings that the user gave to headings. Raises `HaggisError` for an unknown one."""

    def __init__(self, meanings: Mapping[str, str]) -> None:
        if not isinstance(meanings, Mapping):
            raise HaggisError(f'columns is a dict like {{"Giro": "round"}}, not {brief(meanings)}')
        self._meanings = {_key(str(heading)): str(each) for heading, each in meanings.items()}
        for meaning in self._meanings.values():
            if not (_column(meaning).role or _key(meaning) in FORCED_ROLES or split_name(meaning)):
                choices = [role.replace("_", " ") for role in (*_HEADINGS, *FORCED_ROLES)]
                raise HaggisError(unknown("meaning of a column", meaning, choices))

    def __bool__(self) -> bool:
        return bool(self._meanings)

    def __contains__(self, heading: str) -> bool:
        return bool(self) and _key(heading) in self._meanings

    def translate(self, text: str) -> str:
        """A text in words that are known: with Giro=round, both `Giro` and `Giro 3`."""
        if text in self:
            return self._meanings[_key(text)]
        word = text.rstrip("0123456789")
        return f"{self._meanings[_key(word)]} {text[len(word) :]}" if word in self else text

    def column(self, heading: str) -> Column:
        """The role and the owner that a heading gives to its column."""
        if not self or (meaning := self.translate(heading)) == heading:
            return _column(heading)
        if _key(meaning) in FORCED_ROLES:
            return Column(heading, _key(meaning))
        column = _column(meaning)
        return Column(heading, *(column.meaning if column.role else split_name(meaning) or ()))


def _key(heading: str) -> str:
    return normalise(heading) or heading.strip()


@lru_cache(maxsize=1 << 12)
def _column(heading: str) -> Column:
    """The column of a known heading.

    >>> [_column(each).meaning for each in ("Mano", "Mano 2", "Spieler 2", "Score du gagnant")]
    [('round', None), ('score', 2), ('player', '2'), ('score', 'winner')]
    >>> [_column(each).meaning for each in ("LoserScore", "Siegerpunkte", "Player two")]
    [('score', 'loser'), ('score', 'winner'), ('player', '2')]
    """
    role = role_of(heading)
    if role and role not in OUTCOMES:
        return Column(heading, role)
    if (round_ := round_number(heading)) is not None:
        return Column(heading, "score", round_)
    words = re.findall(r"\d+|[^\s\d]+", _COMPOUND.sub(" ", normalise(heading[:100])))
    in_english = " ".join(_WORDS.get(word, word) for word in words if word not in _FILLERS)
    found = _SEAT.fullmatch(_SPARE_PLAYER.sub("", in_english))
    if not found:
        return Column(heading)
    role = found["role_before"] or found["role_after"]
    # Alone, G1 or S1 could be a game or a score as well as a giocatore or a Spieler.
    if role or found["outcome"] or found["prefix"] in ("player ", "p ", "j "):
        return Column(heading, role or "player", found["outcome"] or found["seat"])
    return Column(heading)


@lru_cache(maxsize=1 << 12)
def role_of(text: str) -> str | None:
    """The role that a heading or a row's label names, or None.

    >>> role_of("TOTALE:"), role_of("N° partita"), role_of("Date (day first)"), role_of("Ana")
    ('total', 'game', 'date', None)
    """
    if role := _ROLES.get(normalise(text)):
        return role
    words = normalise(re.sub(r"\(.*\)", "", text[:100])).split()
    role = _ROLES.get(" ".join(w for w in words if w not in (*_NUMBER_WORDS, "n", "de")))
    return role if role in ("round", "game", "date") else None


def split_name(heading: str) -> tuple[str, str] | None:
    """The role and the player's name in a heading that has both, or None.

    >>> split_name("Ana's total"), split_name("Punti (De Luca)"), split_name("Ana")
    (('total', 'Ana'), ('score', 'De Luca'), None)
    """
    words = re.sub(r"['’]s\b|[()_:]| [-–] ", " ", heading[:100]).split()
    for size in (2, 1):
        for role_words, name in ((words[-size:], words[:-size]), (words[:size], words[size:])):
            if name and (role := role_of(" ".join(role_words))) in PLAYER_ROLES:
                return role, " ".join(name)
    return None


@lru_cache(maxsize=1 << 12)
def round_number(text: str) -> int | None:
    """The number in the label of a round, or None.

    >>> [round_number(label) for label in ("3", "Round 3", "3rd", "3ª mano", "total")]
    [3, 3, 3, 3, None]
    """
    found = _ROUND.fullmatch(name_key(text))
    return int(found[1]) if found else number(text)


@lru_cache(maxsize=1 << 12)
def is_label(heading: str) -> bool:
    """Whether a heading cannot be a player's name, even with numbers below it.

    >>> [is_label(heading) for heading in ("Match week", "Tisch Nr.", "Lane #", "Doris Day")]
    [True, True, True, False]
    """
    words = normalise(heading).split()
    usual = set(words) <= {*_GAME_LABELS.split(), *_ROUND_LABELS.split()}
    return usual or words[-1] in _NUMBER_WORDS or heading.endswith("#")


def is_summary(label: str) -> bool:
    """Whether a label such as `average` or `wins` marks figures that are not scores."""
    return bool(_SUMMARY.match(normalise(label)))


def column_option(heading: str, meaning: str) -> str:
    """The option that gives a heading a meaning, to be copied from a message.

    >>> print(column_option("Giro", "round"))
    --column "Giro=round"
    """
    pair = f"{' '.join(heading.split())}={meaning}"
    is_special = re.search(r'["$`!\\]', pair)  # to a shell, even between double quotes
    return command_line(["--column", pair]) if is_special else f'--column "{pair}"'
