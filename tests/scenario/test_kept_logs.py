"""Logs as people and their trackers keep them. All are made up."""

import json

import pytest

from paletti_sim.playtests.log import read_log
from paletti_sim.scenario.errors import BadInputError
from paletti_sim.scenario.hands import HANDS

GEEK = ",".join(
    f"player {n} {part}" for n in (1, 2, 3) for part in ("name", "startposition", "win")
)


@pytest.fixture
def read(tmp_path):
    def read(text, *fields, name="log.csv", **options):
        (tmp_path / name).write_text(text, encoding="utf-8")
        log = read_log(tmp_path / name, HANDS, **options)
        return [tuple(getattr(game, f) for f in fields) for game in log.games], " ".join(log.notes)

    return read


@pytest.mark.parametrize("mark", ['"', ' " ', '""""', "''", "\N{DITTO MARK}", "ditto"])
@pytest.mark.parametrize("separator", ",;\t")
def test_a_ditto_mark_repeats_the_cell_above_and_swallows_nothing(read, mark, separator):
    rows = [
        "players|minutes|turns|where",
        "3|20|35|attic",
        "4|30|50|*",
        "*|25|41|*",
        "*|*|44|x",
        "2|9|15|*",
    ]
    text = "\n".join(rows).replace("*", mark).replace("|", separator)
    games, notes = read(text, "row", "players", "minutes", "turns")
    assert games == [(2, 3, 20, 35), (3, 4, 30, 50), (4, 4, 25, 41), (5, 4, 25, 44), (6, 2, 9, 15)]
    assert "repeats the cell above: rows 4, 5." in notes


@pytest.mark.parametrize(
    "note", ['"close\n2, 3 and 4 led"', '"\nlate\n"', '","', '"a,"', '"6"" high"', '6" high']
)
def test_a_real_note_still_reads(read, note):
    games, _ = read(f"players,minutes,turns,notes\n4,20,30,{note}\n3,21,33,\n", "row", "turns")
    assert games == [(2, 30), (3, 33)]


@pytest.mark.parametrize(
    "text",
    [
        "players,minutes,turns,notes\n3,20,38,\n2,18,5,31\n",
        "players,minutes,mood\n3,20,good\n2,18,5\n",
        "players,minutes,turns,top_floor\n3,20,38,\n2,18,5,3\n4,30,52,\n",
    ],
)
def test_a_decimal_comma_that_may_shift_cells_is_refused_until_it_is_plain(read, text):
    with pytest.raises(BadInputError, match=r"row 3: '18,5' may be one number.*18\.5, or 18\.0"):
        read(text)
    assert read(text.replace("18,5", "18.0,5"), "minutes")[0][1] == (18,)


def test_a_spare_column_of_numbers_is_no_shift(read):
    assert read("players,minutes,turns,rating\n3,20,38,7\n2,18,31,8\n", "turns")[0][1] == (31,)


@pytest.mark.parametrize("heading", ["Game", "game name", "Board game", "Title"])
def test_other_games_are_left_out_by_row_whatever_they_hold(read, heading):
    rows = 'VILLA PALETTI,4,24\nGo,9,1:30\nVila Palletti,3,21\n",2,19\n,2,9\nPalazzo Paletti,4,50\n'
    games, notes = read(f"{heading},players,minutes\n{rows}", "row")
    assert games == [(2,), (4,), (5,)]
    assert "('Go', 'Palazzo Paletti'): rows 3, 7." in notes
    assert "no game named: row 6." in notes


def test_a_game_of_another_name_is_read_only_when_asked_for(read):
    assert read("game,players,turns\nGo,2,90\nv.p.,3,40\n", "row", game="VP")[0] == [(3,)]
    with pytest.raises(BadInputError, match="the log has 'Go'\\. Say with --game"):
        read("game,players,turns\nGo,2,90\n")
    with pytest.raises(BadInputError, match="No row is of 'Tower'"):
        read("game,players,turns\nVP,3,40\n", game="Tower")


def test_a_column_that_only_numbers_the_games_drops_none(read):
    assert len(read("game,players,turns\n1,3,40\nGame 2,3,41\nrematch,4,9\n,2,30\n")[0]) == 4


@pytest.mark.parametrize(
    "text",
    [
        'players,length,winner\n"Ann, Bo, Cy",20,cy\nBo & Ann,0,Bo\n',
        "No. of players;Players;Length;Won by\n3;Ann (red), Bo and Cy;20;3\n2;Bo/Ann;;seat 1\n",
        "Player 1,Player 2,Player 3,Player 4,Mins,Winner\nAnn,Bo,Cy,,20,Cy\nBo,Ann,-,,0,Bo\n",
        "P1,P2,P3,First player,Minutes,Winner\nCy,Ann,Bo,Ann.,20,Cy!\nAnn,Bo,,Bo,,Bo\n",
        f"game name,length,{GEEK}\nPaletti,20.0,Cy,3,1,Bo,2,,Ann,1,\nPaletti,,Ann,2,0,Bo,1,1,,,\n",
    ],
)
def test_players_by_name_give_their_number_and_the_winners_seat(read, text):
    assert read(text, "players", "minutes", "winner")[0] == [(3, 20, 3), (2, None, 1)]


def play(minutes, *scores, game=7, **more):
    return {"gameRefId": game, "durationMin": minutes, "playerScores": scores} | more


def test_an_export_of_bg_stats_seats_its_players_from_the_one_who_starts(read):
    starts, wins = {"startPlayer": True}, {"winner": True}
    plays = [
        play(31, wins, {}, starts, {}),
        play(60, starts, wins, game=8),
        play(0, starts | wins, {}),
        play(20, {}, wins),
        play(20, wins | {"seatOrder": 2}, {"seatOrder": 3}, {"seatOrder": 1}),
        play(5, starts, wins, ignored=True),
        play(20, *[{}] * 6),
    ]
    export = {
        "games": [{"id": 7, "name": "Villa Paletti"}, {"id": 8, "name": "Go"}],
        "plays": plays,
    }
    games, notes = read(json.dumps(export), "row", "players", "minutes", "winner", name="a.json")
    assert games == [(1, 4, 31, 3), (3, 2, None, 1), (4, 2, 20, None), (5, 3, 20, 2)]
    for words in ("seats are unknown: row 4", "to the end: row 6", "two to four players: row 7"):
        assert words in notes


def test_bg_stats_start_positions_beat_the_list_and_teams_are_left_out(read):
    def at(position, **more):
        return {"startPosition": position, "seatOrder": 0} | more

    plays = [
        play(20, at("1", startPlayer=True), at("4", winner=True), at("2"), at("3")),
        play(20, at(2), at(3), at(1, winner=True)),
        play(20, at("", seatOrder=2, winner=True), at("", seatOrder=1)),
        play(20, *[{"winner": True}, {}] * 2, usesTeams=True),
    ]
    export = {"games": [{"id": 7, "name": "Villa Paletti"}], "plays": plays}
    found = read(json.dumps(export), "winner", name="a.json")
    assert found == ([(4,), (1,), (2,)], "Left out, as played in teams: row 4.")


def geek_play(positions="2|1", colours="", **facts):
    """The player who is listed first wins."""
    people = "".join(
        f'<player startposition="{at}" win="{int(n == 0)}" color="{colours[n : n + 1]}"/>'
        for n, at in enumerate(positions.split("|") if positions else ())
    )
    attributes = " ".join(f'{key}="{value}"' for key, value in ({"length": 17} | facts).items())
    return f'<play {attributes}><item name="Villa Paletti"/><players>{people}</players></play>'


def page(*plays, total=0):
    return f'<?xml version="1.0"?>\n<plays username="x" total="{total}">{"".join(plays)}</plays>\n'


@pytest.mark.parametrize(
    ("positions", "seat"),
    [("2|1", 2), ("|Start player", 2), ("|starts||", 4), ("|1|3", 2), ("4|||1", 4), ("5|2|7", 2),
     ("|3||1", None), ("2|2|1", None), ("0|1|2", None), ("|", None)],
)  # fmt: skip
def test_a_winner_has_a_seat_just_when_the_start_positions_tell_it(read, positions, seat):
    games, notes = read(page(geek_play(positions)), "winner", name="a.xml")
    assert (games, "seats are unknown" in notes) == ([(seat,)], seat is None)


@pytest.mark.parametrize(
    ("facts", "games", "note"),
    [
        ({"quantity": 2}, [(None, 2)], "Several plays in one"),
        ({"quantity": 100}, [(None, 2)], "Several plays in one"),
        ({"nowinstats": 1}, [(17, None)], "marked not to count"),
        ({"length": 5000}, [(None, 2)], "minutes is impossible"),
        ({"positions": "1|2|3|4", "colours": "abab"}, [], "played in teams"),
    ],
)
def test_an_odd_play_loses_only_what_is_odd(read, facts, games, note):
    text = page(geek_play(colours="ab"), geek_play(**facts))
    found, notes = read(text, "minutes", "winner", name="a.xml")
    assert (found, note in notes) == ([(17, 2), *games], True)


def test_pages_are_joined_and_missing_ones_are_noted(read):
    one, two, three = (geek_play(id=n, length=10 + n) for n in (1, 2, 3))
    first, second = page(one, two, total=3), page(two, three, total=3)
    assert read(first + second, "minutes", name="a.xml") == ([(11,), (12,), (13,)], "")
    assert "has 3 plays, and this file 2" in read(first, name="a.xml")[1]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (page(geek_play("")), "holds no games. Left out, as no players are listed: row 1"),
        ("<errors><error><message>Slow down</message></error></errors>", "error page.*: Slow down"),
        ("<!DOCTYPE html><html><p>Try<br>later", "error page.*: Try later"),
        ('<!DOCTYPE plays [<!ENTITY a "b">]><plays>&a;</plays>', "not valid XML"),
    ],
)
def test_an_export_without_games_says_why(read, text, cause):
    with pytest.raises(BadInputError, match=cause):
        read(text, name="a.xml")


@pytest.mark.parametrize(("name", "cell"), [("Hanns", "7"), ("Handa", "won"), ("Endling", "12")])
def test_a_player_is_no_misspelt_heading(read, name, cell):
    found = read(f"players,minutes,{name}\n2,15,{cell}\n", "minutes")
    assert found == ([(15,)], f"Columns not used: '{name}'.")


@pytest.mark.parametrize(
    ("column", "cell", "value"),
    [("winner", "2", 2), ("winner", "Nobody", 0), ("winner", "2nd", 2), ("culprit", "P3", 3),
     ("aborts", "0", 0), ("aborts", "none", 0), ("aborts", "~4", 4), ("aborts", "?", None)],
)  # fmt: skip
def test_outcomes_are_read(read, column, cell, value):
    assert read(f"players,turns,{column}\n3,30,{cell}\n", column) == ([(value,)], "")


@pytest.mark.parametrize(
    ("column", "cell"),
    [("winner", "Ann"), ("winner", "4"), ("winner", "red"), ("aborts", "lots"), ("length", "1:30")],
)
def test_what_is_not_understood_in_a_new_column_is_a_warning(read, column, cell):
    games, notes = read(
        f"players,turns,{column}\n3,30,{cell}\n", "turns", "winner", "aborts", "minutes"
    )
    assert games == [(30, None, None, None)]
    assert notes.startswith("Read as blank")
    assert notes.endswith(": row 2.")


@pytest.mark.parametrize(
    "header_and_row",
    ["players,length|Al & Bo,25 min", "players,winner|Al & Bo,Al", "P1,P2,winner|Al,Bo,Al"],
)
def test_no_quotation_mark_swallows_a_row_without_a_bare_number(read, header_and_row):
    header, row = header_and_row.split("|")
    games, _ = read(f'{header},notes\n{row},fun\n{row},"\n{row},"\n{row},ok\n', "row")
    assert games == [(2,), (3,), (4,), (5,)]
    with pytest.raises(BadInputError, match="row 2 opens a quotation mark"):
        read(f'{header},notes\n{row},"wobbly\n{row},ok\n{row},tall 12"\n')


def test_a_note_of_two_lines_may_come_first(read):
    assert read('notes,players,turns\n"two\nlines",3,40\n', "row", "turns")[0] == [(2, 40)]


@pytest.mark.parametrize("empty", ["NA", "n/a", "\N{EM DASH}", "none", "0"])
def test_a_placeholder_is_no_player(read, empty):
    text = f"Player A,Player B,Player C,Player D,turns\nNan,Bo,{empty},{empty},30\n"
    assert read(text, "players")[0] == [(2,)]


@pytest.mark.parametrize("header", ["no,name", "Game,Title", "date,What we played"])
def test_a_column_of_titles_is_known_by_its_cells(read, header):
    games, notes = read(f"{header},players,turns\n1,Go,2,90\n2,Villa Paletti,3,40\n", "row")
    assert (games, "('Go'): row 2" in notes) == ([(3,)], True)


def test_a_remark_that_mentions_the_game_leaves_out_no_row(read):
    assert len(read("players,turns,mood\n3,40,Villa Paletti at its best\n2,30,ok\n")[0]) == 2


def test_a_yes_or_a_time_is_no_seat(read):
    text = "started,players,turns,won,toppled,aborted\n19:30,3,40,1,0,1\n8 pm,2,30,0,1,0\n"
    games, notes = read(text, "winner", "culprit", "aborts")
    assert games == [(None, None, None)] * 2
    assert notes == "Columns not used: 'started', 'won', 'toppled', 'aborted'."
    assert read("players,turns,won\n3,40,1\n3,30,2\n", "winner")[0] == [(1,), (2,)]


@pytest.mark.parametrize("odd", ["Al", "0", "5", "A & B & C & D & E", "Al & Bo +1"])
def test_a_table_of_another_size_among_names_is_left_out(read, odd):
    text = f'players,turns,winner\n"Doe, Al; Roe, Bo",30,"Roe, Bo"\n{odd},20,\n'
    games, notes = read(text, "players", "winner")
    assert (games, "without two to four players: row 3" in notes) == ([(2, 2)], True)


@pytest.mark.parametrize(
    "dates",
    [
        ("2025-03-01 19:05:00", "2025-03-01T20:40", "2025-03-08"),
        ("1.3.25", "1.3.25 20h30", "8.3.25"),
        ("3/1/25 7pm", "3/1/25 8:15 PM", "3/8/25 7pm"),
    ],
)
def test_games_of_one_evening_have_one_date_whatever_their_time(read, dates):
    rows = "".join(f"{date},2,20\n" for date in dates)
    (first, second, third), _ = read(f"Date played,players,minutes\n{rows}", "date")
    assert first == second != third


def test_the_trackers_give_their_dates(read):
    play = {"gameRefId": 1, "durationMin": 20, "playDate": "2025-03-01 19:05:00"}
    stats = {"games": [{"id": 1, "name": "Villa Paletti"}]}
    stats["plays"] = [play | {"playerScores": [{}, {}]}]
    geek = '<play date="2025-03-01" length="20"><item name="Villa Paletti"/><player/><player/>'
    for text in (json.dumps(stats), f"<plays>{geek}</play></plays>"):
        assert read(text, "date")[0] == [("2025-03-01",)]
