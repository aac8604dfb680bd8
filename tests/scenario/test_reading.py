import pytest

from paletti_sim import Scenario
from paletti_sim.scenario.errors import BadInputError
from paletti_sim.scenario.reading import MAX_FILE_BYTES, read_toml

TEXT = '# Zoë\'s table\nplayers = 3\nseats = ["zoë"]\n\n[rules]\nred_stacking = false\n'
CONTENT = {"players": 3, "seats": ["zoë"], "rules": {"red_stacking": False}}


def read(tmp_path, content):
    path = tmp_path / "table.toml"
    path.write_bytes(content.encode() if isinstance(content, str) else content)
    return read_toml(path)


@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-32", "cp1252"])
def test_a_file_reads_the_same_however_it_was_saved(tmp_path, encoding, line_end):
    assert read(tmp_path, TEXT.replace("\n", line_end).encode(encoding)) == CONTENT


def test_a_mac_file_is_read_without_asking_an_installed_detector(tmp_path, monkeypatch):
    monkeypatch.setattr("bs4.dammit._chardet_dammit", lambda _: "koi8-r")
    assert read(tmp_path, 'name = "Hélène"'.encode("mac_roman")) == {"name": "Hélène"}


def test_big_endian_utf16_is_read(tmp_path):
    assert read(tmp_path, ("\ufeff" + TEXT).encode("utf-16-be")) == CONTENT


def test_spaces_pasted_from_a_web_page_are_spaces(tmp_path):
    assert read(tmp_path, TEXT.replace(" ", "\N{NO-BREAK SPACE}")) == CONTENT


def test_switches_may_have_capitals_and_quoted_text_keeps_its_own(tmp_path):
    text = 'a = True\nb = [FALSE, True]\nname = "x = True"\n'
    assert read(tmp_path, text) == {"a": True, "b": [False, True], "name": "x = True"}


@pytest.mark.parametrize(
    ("content", "advice"),
    [
        ("players = 3\nlifting = hook\n", "line 2.*straight quotes"),
        ("lifting = \u201chook\u201d\n", "straight quotes"),
        ("friction = 0,35\n", "decimal point"),
        ("players = 3\nplayers = 4\n", "line 2"),
        ("players = [3,", "not valid TOML"),
        (b"PK\x03\x04\x00\x00", "not a text file"),
        ("a = " + "[" * 5000, "too deep|not valid TOML"),
        ("a = " + "9" * 5000, "too long"),
        ("#" * (MAX_FILE_BYTES + 1), "larger than the limit"),
    ],
    ids=lambda value: repr(value[:20]),
)
def test_an_unreadable_file_is_named_with_its_cause(tmp_path, content, advice):
    with pytest.raises(BadInputError, match=f"table.toml.*({advice})"):
        read(tmp_path, content)


def test_a_missing_file_gets_its_nearest_neighbour(tmp_path):
    (tmp_path / "table.toml").touch()
    with pytest.raises(BadInputError, match=r"Did you mean 'table\.toml'"):
        read_toml(tmp_path / "tabel.toml")


def test_a_folder_is_not_a_file(tmp_path):
    with pytest.raises(BadInputError, match="Cannot read"):
        read_toml(tmp_path)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-32"])
def test_a_file_of_nothing_but_any_byte_order_mark_is_empty(tmp_path, encoding):
    (tmp_path / "empty.toml").write_bytes("".encode(encoding))
    assert read_toml(tmp_path / "empty.toml") == {}


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-32"])
def test_an_empty_file_brings_no_complaint_of_its_encoding(tmp_path, monkeypatch, capsys, encoding):
    monkeypatch.setattr("logging.root.handlers", [])  # As in a command, and unlike under pytest.
    read(tmp_path, "".encode(encoding))
    assert capsys.readouterr().err == ""


def test_inline_tables_may_have_a_last_comma_and_several_lines(tmp_path):
    text = 'rules = { preset = "french", }\npieces = {\n  floors = 4,  # no red\n}'
    assert read(tmp_path, text) == {"rules": {"preset": "french"}, "pieces": {"floors": 4}}


@pytest.mark.parametrize(
    "path", [r'"own\house.toml"', r'"C:\Users\a.toml"', r'"own\table.toml"', r"'own\new.toml'"]
)
@pytest.mark.parametrize("key", ["include", "policies.mine.weights"])
def test_a_path_with_backslashes_gets_the_advice_to_turn_them(tmp_path, key, path):
    (tmp_path / "table.toml").write_text(f'{key} = {path}\nseats = "mine"')
    with pytest.raises(BadInputError, match="forward slashes"):
        Scenario(tmp_path / "table.toml")


@pytest.mark.parametrize(
    ("line", "hint"),
    [
        ("friction = .4", "a 0 before"),
        (r'text = "Lose a turn \ a point"', "backslash twice"),
        ("a = [1, -.4]", "a 0 before"),
        ("amount = \N{MINUS SIGN}3", "plain hyphen"),
        ("[custom_rules.sit out]", "with a space"),
        ("[custom_rules.rule 2 again]", "with a space"),
        ("a = [\n  9,8\n  9,9\n]", "decimal point"),
        ("a = 'one' 'two'", None),
        ("a = +", None),
    ],
)
def test_a_hint_is_true_or_is_not_given(tmp_path, line, hint):
    with pytest.raises(BadInputError) as refusal:
        read(tmp_path, line)
    given = str(refusal.value).partition("The line is:")[2].partition("(")[2]
    assert hint in given if hint else not given


@pytest.mark.parametrize(
    "text",
    [
        "[Measured]\nTHIN_diameter_mm = [9,7, 9,8]",
        "[measured]\nthin_diameter_mm = [9,8,9,9]",
        "[measured]\n'thin_diameter_mm' = [  # two\n  9,8,\n  9,9,  # the other\n]",
        "measured = { pull_s = [9,8, 9,9] }",
        '"with_players.2.measured.pull_s" = [9,8]',
        "[[question]]\nset.measured.pull_s = [9,8]",
    ],
)
def test_decimal_commas_are_refused_in_any_layout(tmp_path, text):
    with pytest.raises(BadInputError, match=r"decimal commas\. Write 9\.[78]"):
        read(tmp_path, text)


def test_values_to_try_are_no_readings(tmp_path):
    text = "measured.pull_s = [8, 9]\n[[question]]\n"
    text += "vary = { pull_s = [5,20], measured.think_s = [4,9] }"
    (question,) = read(tmp_path, text)["question"]
    assert question["vary"] == {"pull_s": [5, 20], "measured": {"think_s": [4, 9]}}


def test_times_may_differ_widely():
    times = {"think_s": [1, 3, 40, 6], "pull_s": [2, 9, 85]}
    settings = Scenario(measured=times).settings
    assert (settings["timing.think_s"], settings["timing.pull_s"]) == (12.5, 32)
