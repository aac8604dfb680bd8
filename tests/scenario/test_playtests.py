import csv
import io
import zipfile
from dataclasses import replace

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from paletti_sim.playtests.columns import TEMPLATE
from paletti_sim.playtests.log import LoggedGame, read_log
from paletti_sim.scenario.errors import BadInputError
from paletti_sim.scenario.hands import HANDS

HEADER = "players,minutes,turns,top_floor,ending\n"
GAME = "4,25.5,31,3,collapse\n"
COLOURS = ["blue", "green", "yellow", "orange", "red"]
HEADINGS = {
    "players": ["players", "Players", "# of players", "No. of Players", "PlayerCount"],
    "minutes": ["minutes", "Minutes (approx.)", "Duration [min]", "MINS", "Minutes per game"],
    "turns": ["turns", " Turns ", "Total turns", "n_turns"],
    "top_floor": ["top_floor", "Top floor", "Highest floor reached", "topFloor", "Floor (1-5)"],
    "ending": ["ending", "How it ended", "Outcome"],
    "hands": ["hands", "Kind of hands", "Hands (optional)"],
}
REUSES_ITS_FILE = settings(suppress_health_check=[HealthCheck.function_scoped_fixture])


@pytest.fixture
def read(tmp_path):
    def read(text, encoding="utf-8", hands=HANDS):
        (tmp_path / "log.csv").write_bytes(text.encode(encoding))
        return read_log(tmp_path / "log.csv", hands)

    return read


games = st.builds(
    LoggedGame,
    row=st.just(0),
    players=st.integers(2, 4),
    minutes=st.none() | st.integers(1, 20_000).map(lambda hundredths: hundredths / 100),
    turns=st.none() | st.integers(1, 420),
    top_floor=st.none() | st.integers(1, 5),
    ending=st.sampled_from([None, "collapse", "blocked"]),
    hands=st.sampled_from([None, *HANDS]),
).filter(lambda game: game.minutes or game.turns or game.top_floor or game.ending)


def spellings(game, column, decimal_mark):
    if column == "remarks":
        return ["", "Zoë's, at last; fun", 'a "close" one', "two\nlines", "12"]
    value = getattr(game, column)
    if value is None:
        return ["", "-", "?", "n/a", " "]
    if column == "minutes":
        return [str(value).replace(".", decimal_mark) + unit for unit in ("", " min", "m")]
    if isinstance(value, int):
        colour = [COLOURS[value - 1].title()] if column == "top_floor" else []
        return [str(value), f"{value}{decimal_mark}0", f" {value} ", *colour]
    return [value, value.upper()]


@settings(REUSES_ITS_FILE, max_examples=150, deadline=None)
@given(st.lists(games, min_size=1, max_size=4), st.data())
def test_games_come_back_however_they_are_saved(read, logged, data):
    def pick(options):
        return data.draw(st.sampled_from(options))

    separator, mark = pick(",;\t"), pick(".,")
    columns = data.draw(st.permutations([*HEADINGS, "remarks"]))
    rows = pick([[], [["Playtests: players, minutes"]], [["Café nights"], []]])[:]
    rows.append([pick(HEADINGS.get(column, ["Remarks"])) for column in columns])
    expected = []
    for game in logged:
        rows += pick([[], [[]], [[""] * len(columns)]])
        rows.append([pick(spellings(game, column, mark)) for column in columns])
        expected.append(replace(game, row=len(rows)))
    text = io.StringIO(pick(["", f"sep={separator}\r\n"]), newline="")
    text.seek(0, io.SEEK_END)
    quoting = pick([csv.QUOTE_MINIMAL, csv.QUOTE_ALL])
    ends = pick(["\n", "\r\n"])
    csv.writer(text, delimiter=separator, lineterminator=ends, quoting=quoting).writerows(rows)
    encoding = pick(["utf-8", "utf-8-sig", "utf-16", "cp1252", "mac_roman"])
    assert read(text.getvalue(), encoding).games == tuple(expected)


@settings(REUSES_ITS_FILE, max_examples=150, deadline=None)
@given(st.text('0134,,;.\n\r"#-: hme\t²', max_size=30))
def test_any_text_gives_possible_games_or_a_message(read, text):
    try:
        log = read(HEADER + text)
    except BadInputError:
        return
    assert all(game.players in (2, 3, 4) and (game.minutes or 1) > 0 for game in log.games)


@pytest.mark.parametrize(
    ("column", "cell", "value"),
    [
        ("minutes", "1h30", 90),
        ("minutes", "1,5 hours", 90),
        ("minutes", "12 min 30 s", 12.5),
        ("minutes", "ca. 25'", 25),
        ("minutes", "23,456", 23.456),
        ("turns", "~30 turns", 30),
        ("top_floor", "3rd floor", 3),
        ("top_floor", "Orange (4)", 4),
        ("ending", "The tower fell!", "collapse"),
        ("ending", "stuck", "blocked"),
        ("hands", "Kids", "child"),
        ("hands", "Granny", "granny"),
    ],
)
def test_plain_words_and_units_are_read(read, column, cell, value):
    other = "turns" if column == "minutes" else "minutes"
    log = read(f"players;{other};{column}\nfour;20;{cell}\n", hands=[*HANDS, "granny"])
    assert (log.games[0].players, getattr(log.games[0], column)) == (4, value)


@pytest.mark.parametrize(
    ("row", "cause"),
    [
        ("4,1:30,31,3,fell", "minutes '1:30' could be hours and minutes"),
        ('4,"1,234",31,3,fell', "minutes '1,234' could be 1234 or 1.234"),
        ("4,20-25,31,3,fell", "minutes '20-25' is not one"),
        ("4,2000,31,3,fell", "minutes '2000' is impossible"),
        ("4,25,31,3,no collapse", "ending 'no collapse' is not an ending. Choose from"),
        ("3/4,25,31,3,fell", "players '3/4' is not a whole number"),
        ("Ann,25,31,3,fell", "players 'Ann' is not a whole number"),
        ("4,#DIV/0!,31,3,fell", "minutes '#DIV/0!'"),
        ("4,25,5,31,3,fell", "it has 6 cells, and the header has 5. If '25,5' is one number"),
        ("4,25,5,3,,", "it has 6 cells"),
        ("4;25;31;3;fell", "'4;25;31;3;fell' is all in one cell"),
        ("Total,25,31,,", "'Total' marks a row of totals"),
        ("5,25,31,3,fell", "players '5' is impossible"),
        (",25,31,3,fell", "players is blank"),
        ("#N/A,25,31,3,fell", "players is blank"),
        ("4,25,421,3,fell", "turns '421' is impossible"),
        ("4,25,1.000,3,fell", "turns '1.000' could be 1 or 1000"),
        ("4,25,31.4,3,fell", "turns '31.4' is not a whole number"),
        ("4,25,8 rounds,3,fell", "turns '8 rounds' counts rounds"),
        ("4,25,31,0,fell", "top_floor '0' is impossible"),
        ("4,25,31,6,fell", "top_floor '6' is impossible"),
        ("4,25,31,red (3),fell", "top_floor 'red (3)' names more than one floor"),
        ("4,25,31,yelow,fell", "top_floor 'yelow' is not a floor. Did you mean 'yellow'?"),
        ("4,25,31,3,colapse", "ending 'colapse' is not an ending. Did you mean 'collapse'?"),
    ],
)
def test_a_doubtful_row_is_refused_with_its_number_value_and_cause(read, row, cause):
    with pytest.raises(BadInputError) as caught:
        read(f"Title\n\n{HEADER}{GAME}{row}\n")
    assert f"row 5: {cause}" in str(caught.value)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "is empty"),
        (GAME, "has no header row"),
        (TEMPLATE, "holds no games"),
        (GAME + HEADER + GAME, "row 1: a game stands above the header"),
        ("minutes,turns\n20,30\n", "no column for players"),
        ("players,hands\n4,child\n", "no column for any of minutes"),
        ("players,Minutes,mins\n4,20,30\n", "'Minutes' and 'mins' both give minutes"),
        ("players,turns,minuts\n4,20,30\n", "Did you mean 'minutes'"),
        ("players,turns,hnds\n4,20,child\n", "Did you mean 'hands'"),
        ("players,Time (s)\n4,900\n", "whole game's minutes"),
        ("players,Turns (each)\n4,9\n", "whole game's turns"),
        ("players,minutes,turns\n4,25,5,\n3,20,5,\n", "If '25,5' is one number"),
        (
            'players,turns,notes\n4,20,"oops\n3,25,\n2,30,fun"\n',
            "row 2 opens a quotation mark",
        ),
        (
            "game,players,turns\nAzul,4,20\nGo,2,99\n",
            "'Azul', 'Go'. Say with --game",
        ),
        ('{"plays": 3}', "not an export of BG Stats"),
        ("<plays><play>", "not valid XML"),
        ("players,turns,hands\n4,20,mixed\n", "not one kind of hands"),
        ('players,turns,notes\n4,20,"oops\n3,25,\n2,30,"fun"\n', "row 2 opens a quotation mark"),
    ],
)
def test_a_doubtful_file_is_refused(read, text, cause):
    with pytest.raises(BadInputError, match=cause):
        read(text)


def test_a_workbook_is_to_be_saved_as_csv(tmp_path):
    with zipfile.ZipFile(tmp_path / "log.xlsx", "w") as workbook:
        workbook.writestr("xl/workbook.xml", "<workbook/>")
    with pytest.raises(BadInputError, match="save the sheet as CSV"):
        read_log(tmp_path / "log.xlsx", HANDS)


def test_faults_are_listed_together_and_the_rest_are_counted(read):
    rows = "5,20,30,3,fell\n" * 2 + "".join(f"4,20,{turns},3,fell\n" for turns in range(500, 510))
    with pytest.raises(BadInputError, match=r"12 faults. Rows 2, 3: .* Row 4: .* And 3 more\.$"):
        read(HEADER + rows)


def test_whatever_is_passed_over_is_noted(read):
    log = read(
        "players,minutes,turns,Time,Rounds\n4,20,30,19:30,8\n4,,,,\n# 3,20,30,,\n4,90,2,,\n4,20\n"
    )
    assert [game.row for game in log.games] == [2, 5, 6]
    assert log.notes == (
        "Columns not used: 'Time', 'Rounds'.",
        "Left out as a comment: row 4.",
        "Left out, with no minutes, turns, floor or ending: row 3.",
        "Shorter than the header, so the last columns are read as blank: row 6.",
        "Check minutes and turns in row 5: a turn took under 5 seconds or over 5 minutes.",
    )


def test_a_numbered_game_is_no_comment_but_a_dated_one_can_be(read):
    log = read("#,players,turns\n#1,4,30\n# 14 March,3,20\n")
    assert ([game.row for game in log.games], log.notes[-1]) == (
        [2],
        "Left out as a comment: row 3.",
    )


def test_joined_logs_and_closing_separators_are_harmless(read):
    log = read((HEADER + GAME.replace("\n", ",\n")) * 2)
    assert ([game.row for game in log.games], log.notes) == ([2, 4], ())


@pytest.mark.parametrize(
    ("above", "below", "is_simulated"),
    [
        ("SIMULATED games\n", "", True),
        ("", "# simulated, seed 1\n", True),
        ("Real games, not simulated\n", "", False),
    ],
)
def test_a_title_or_comment_says_whether_a_log_is_simulated(read, above, below, is_simulated):
    assert read(above + HEADER + GAME + below).is_simulated is is_simulated


@pytest.mark.parametrize("separator", ",;")
def test_the_template_reads_back_once_a_spreadsheet_has_filled_it(read, separator):
    rows = [row + [""] * (10 - len(row)) for row in csv.reader(io.StringIO(TEMPLATE))]
    assert not any(row[1] for row in rows[:-1]), "Each line of the guide stays in one cell"
    rows.append(["3", "20", "", "red", "", "expert", "2", "1", "0", "3 May"])
    log = read("\n".join(map(separator.join, rows)))
    assert log.games == (LoggedGame(len(rows), 3, 20, None, 5, None, "expert", 2, 1, 0, "3 May"),)
    assert (log.is_simulated, log.notes) == (False, ())
