import warnings

import pytest

import haggis_replay as hr
from tests.logs.formats.sheets.helpers import GAME, TOTALS, first_error, scores


@pytest.mark.parametrize("heading", ["Table No.", "Match week", "Wk", "Cards left", "Tisch #"])
def test_a_label_above_numbers_is_a_tag(sheet, heading):
    with warnings.catch_warnings(action="error"):
        game = hr.read(sheet(f"round,Ana,Bo,{heading} / 1,71,15,4 / 2,20,21,4.0"))
    assert (game.players, game.tags) == (["Ana", "Bo"], {heading.lower(): "4"})


def test_a_heading_may_say_whose_score_it_is(sheet):
    assert scores(sheet("Round,Ana score,Bo score / 1,71,15 / 2,20,21")) == [GAME]


@pytest.mark.parametrize(
    "text",
    [
        "Mano;Ana;Bo / 1;71;15 / 2;20;21 / Totale;91;36",
        "N° manche;Ana;Bo / Manche 1;71;15 / Manche 2;20;21 / Moyenne;45,5;18",
        "Smazzata;Punti Ana;Punti Bo;Tavolo / 1ª;71;15;3 / 2ª;20;21;3",
        "Spieler;1. Runde;2. Runde;Gesamt / Ana;71;20;91 / Bo;15;21;36",
        "Partida;Ronda;Jugador;Puntos / 1;1;Ana;71 / 1;1;Bo;15 / 1;2;Ana;20 / 1;2;Bo;21",
        "Name,Hand 1,Hand 2 / Ana,71,20 / Bo,15,21",
        "Name,Round,Hand,Ana,Bo / final,1,1,71,15 / ,2,2,20,21",
        "Round,Player 1,Score 1,Player 2,Score 2 / 1,Ana,71,Bo,15 / 2,,20,,21",
        "Manche;Joueur 1;Joueur 2;Score J1;Score J2 / 1;Ana;Bo;71;15 / 2;Ana;Bo;20;21",
        "Round,Player 1,Player 2,Home score,Away score / 1,Ana,Bo,71,15 / 2,,,20,21",
        "Round,Player 1,Player 2,Score / 1,Ana,Bo,71-15 / 2,,,20-21 / Total,,,91-36",
        "Round,P1,P2,Score 1,Score 2,Total 1,Total 2 / 1,Ana,Bo,71,15,71,15 / 2,,,20,21,91,36",
        "Round,Player,Round score / 1,Ana,71 / 1,Bo,15 / 2,Ana,20 / 2,Bo,21",
        "Round,Ana,Total,Bo / 1,71,71,15 / 2,20,91,21",
        "Round,Ana,Bo,Total,Total / 1,71,15,71,15 / 2,20,21,91,36",
        "Round,Ana,Total,Bo,Total2 / 1,71,71,15,15 / 2,20,91,21,36",
        "Round,Ana's score,Ana's total,Bo's score,Bo's total / 1,71,71,15,15 / 2,20,91,21,36",
        "Club night,,,March / Round,Ana,Total,Bo,Total / 1,71,71,15,15 / 2,20,91,21,36",
        ",Ana,,Bo / Runde,Punkte,Summe,Punkte,Summe / 1,71,71,15,15 / 2,20,91,21,36",
        "Round,Ana,Ana,Bo,Bo / ,Total,Score,Total,Score / 1,71,71,15,15 / 2,91,20,36,21",
        "Round,Score,,Total / ,Ana,Bo,Ana,Bo / 1,71,15,71,15 / 2,20,21,91,36",
        ",Score,,Total / Round,Ana,Bo,Ana,Bo / 1,71,15,71,15 / 2,20,21,91,36",
        "Round,,Ana,,Bo / ,Total,Score,Total,Score / 1,71,71,15,15 / 2,91,20,36,21",
    ],
)
def test_other_headers_of_one_game(sheet, text):
    with warnings.catch_warnings(action="error"):
        assert scores(sheet(text)) == [GAME]
    assert (hr.audit(sheet(text)).status, hr.audit(sheet(text)).totals) == ("ok", TOTALS)


def test_bets_below_a_name_are_not_its_scores(sheet):
    path = sheet(
        "Round,Ana,,Bo, / ,Bet,Score,Bet,Score / 1,15,71,0,15 / "
        ",Cy,,Dee, / ,Bet,Score,Bet,Score / 1,0,9,30,72"
    )
    assert scores(path) == [
        [{"Ana": hr.Itemised(score=71, bet=15), "Bo": hr.Itemised(score=15, bet=0)}],
        [{"Cy": hr.Itemised(score=9, bet=0), "Dee": hr.Itemised(score=72, bet=30)}],
    ]


@pytest.mark.parametrize(
    "text",
    [
        "Round,A,,B, / ,Bet,Score,Bet,Score / 1,15,71,0,15",
        "Round,A,,B, / ,Bet,Total,Bet,Total / 1,15,71,0,15",
        "Mano;Giocatore 1;Giocatore 2;Punti G1;Punti G2;Puntata G1;Puntata G2 / "
        "1;A;B;71;15;15;0 / 2;;;20;21;0;0",
    ],
)
def test_bets_beside_the_scores_of_initials_or_seats(sheet, text):
    expected = {"A": hr.Itemised(score=71, bet=15), "B": hr.Itemised(score=15, bet=0)}
    assert scores(sheet(text))[0][0] == expected


def test_bets_are_never_the_scores_even_below_a_row_of_units(sheet):
    path = sheet("Round,Ana,,Bo, / (no.),(text),,(text), / ,Bet,Score,Bet,Score / 1,15,71,0,15")
    assert "column B holds bets" in first_error(path).message


def test_the_parts_of_a_score_may_stand_below_a_name(sheet):
    path = sheet("Round,Ana,,Bo, / ,Going out,Cards,Going out,Cards / 1,20,21,0,15")
    assert hr.audit(path).totals == {"Ana": 41, "Bo": 15}


def test_unknown_words_below_a_name_are_not_guessed(sheet):
    path = sheet("Round,Ana,,Bo, / ,Inzet,Punten,Inzet,Punten / 1,15,71,0,15 / 2,0,20,0,21")
    assert '--column "Punten=score"' in first_error(path).message
    assert scores(path, columns={"punten": "score", "Inzet": "ignore"}) == [GAME]


def test_a_player_may_have_the_name_of_a_heading(sheet):
    assert hr.read(sheet("Round,Ronda,Bo / 1,71,15")).players == ["Ronda", "Bo"]
    assert hr.read(sheet("Round,Player 1,P2 / 1,71,15")).players == ["Player 1", "P2"]
    assert hr.read(sheet("Round,Day,Bo / 1,71,15"), columns={"Day": "member"}).players[0] == "Day"


@pytest.mark.parametrize(
    "text",
    [
        "Joueur 1;Joueur 2;Score joueur 1;Score joueur 2 / Ana;Bo;274;228",
        "Player,Score,Player,Score / Ana,274,Bo,228",
        "Player 1,Score,Score,Player 2,Winner / Ana,274,228,Bo,Ana",
        "P1,P2,P1 score,P2 score / Ana,Bo,274,228",
        "Giocatore A;Giocatore B;Risultato / Ana;Bo;274 – 228 / Cy;Dee;",
        "Spieler 1;Spieler 2;Spieler 3;Ergebnis / Ana;Bo;;274:228",
        "Loser,Winner,Loser's points,Winning score / Bo,Ana,228,274",
        "Ganador;Puntos;Perdedor;Puntos / Ana;274;Bo;228",
        "Vincitore;Perdente;Punteggio / Ana;Bo;274-228",
        "Player 1,,Player 2, / Name,Score,Name,Score / Ana,274,Bo,228",
        "Round,Player 1,Score 1,Player 2,Score 2 / 1,Ana,274,Bo,228",
        "Datum;Ana;Cy;Bo;Wetter / 14.03.2026;274;-;228;Regen / Summe;274;0;228 / Siege;1;0;0",
        "Date,Ana,Bo,Cy,Dee / 2026-03-14,274,228,0,0 / 2026-03-21,,,,",
    ],
)
def test_headers_of_results(sheet, text):
    with warnings.catch_warnings(action="error"):
        game = hr.read(sheet(text))
    assert (game.players, game.totals) == (["Ana", "Bo"], {"Ana": 274, "Bo": 228})
    assert (game.rounds, hr.audit(game).status) == ([], "ok")


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("Winner,Loser,Score / Ana,Bo,228-274", "Ana is named as the winner, but the totals are"),
        ("Player 1,Player 2,Score / Ana,Bo,274", "'274' is not a score for each player"),
        ("Player 1,Player 2,Player 3,Score / Ana,Bo,Cy,274-228", "'Cy' has no score"),
        ("Date,Ana,Bo / 2026-03-14,27x,228 / 2026-03-15,274,228 / 2026-03-16,9,274", "'27x' is"),
        ("Date,Tea,Cake / 2026-03-14,3,12 / 2026-03-21,4,12", "few reach the target"),
    ],
)
def test_faults_in_results(sheet, text, words):
    assert words in first_error(sheet(text)).message


@pytest.mark.parametrize(
    "header",
    [
        "Date,Winner,WinnerScore,Loser,LoserScore",
        "Datum,Sieger,Siegerpunkte,Verlierer,Verliererpunkte",
        "Date,Player one,Score one,Player two,Score two",
        "Date,Winner,,Loser, / ,Name,Score,Name,Score",
    ],
)
def test_a_result_keeps_its_players_and_its_date(sheet, header):
    game = hr.read(sheet(f"{header} / 2026-03-14,Ana,274,Bo,228"))
    assert (game.totals, str(game.date)) == ({"Ana": 274, "Bo": 228}, "2026-03-14")


@pytest.mark.parametrize(
    "text",
    [
        "Hand,Ana,,Bo, / ,Hand,Total,Hand,Total / 1,71,71,15,15 / 2,20,91,21,36",
        "Round,Scores, / ,Ana,Bo / 1,71,15 / 2,20,21",
    ],
)
def test_scores_below_two_header_rows(sheet, text):
    assert scores(sheet(text)) == [GAME]


@pytest.mark.parametrize("name", ["Data", "Suma", "Pari"])
def test_a_player_may_be_named_like_a_heading_in_another_language(sheet, name):
    assert scores(sheet(f"Round,{name},Bo / 1,71,15")) == [[{name: 71, "Bo": 15}]]


def test_suma_is_a_third_player_in_english_and_a_total_in_spanish(sheet):
    assert hr.read(sheet("Round,Ana,Suma,Bo / 1,71,9,15")).players == ["Ana", "Suma", "Bo"]
    assert hr.read(sheet("Ronda,Ana,Suma,Bo,Suma / 1,71,71,15,15")).players == ["Ana", "Bo"]
