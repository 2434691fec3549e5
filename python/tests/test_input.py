"""What a record may be, and what a bad one or a bad option raises."""

import pickle
import shutil

import pytest

import kansosen

GOOD = "position startpos moves 7g7f 3c3d\n"
BAD = "position startpos moves 7g7e 3c3d\n"


def test_a_record_is_text_bytes_a_path_a_folder_an_open_file_or_several(
    example, tmp_path
):
    [game] = kansosen.read(example)
    shutil.copy(example, tmp_path)
    text = example.read_text(encoding="cp932")
    with example.open("rb") as binary, example.open(encoding="cp932") as opened:
        sources = [
            str(example),
            example.read_bytes(),
            text,
            tmp_path,
            binary,
            opened,
            game,
        ]
        assert [record.moves for record in kansosen.read(sources)] == [game.moves] * 7


def test_a_bad_game_raises_with_its_kind_file_and_line_or_is_skipped(tmp_path):
    path = tmp_path / "games.usi"
    path.write_text(GOOD + BAD + GOOD)
    with pytest.raises(kansosen.Error, match="line 2: .*cannot reach") as raised:
        kansosen.review(path, nodes=10**12)
    for error in raised.value, pickle.loads(pickle.dumps(raised.value)):
        assert (error.kind, error.file, error.line) == ("illegal_move", path, 2)
        assert "2行目" in error.japanese
    with pytest.warns(kansosen.Note, match="line 2"):
        assert len(kansosen.read(path, errors="skip")) == 2


def test_a_missing_file_is_not_taken_for_a_record():
    for job in kansosen.review, kansosen.ayo.review:
        with pytest.raises(kansosen.Error, match="no-such-game.kif") as raised:
            job("no-such-game.kif")
        assert raised.value.kind == "not_found"


def test_the_readers_notes_are_warnings_and_stay_with_the_game():
    with pytest.warns(kansosen.Note, match="loss by foul"):
        [report] = kansosen.formations(
            "▲７六歩 △３四歩 ▲２六歩 △８四歩 ▲２五歩 △８五歩 ▲２四歩 △同歩 ▲同飛 △８六歩 ▲５五歩打"
        )
    assert "loss by foul" in report.record.notes[0]


@pytest.mark.parametrize(
    ("options", "exception", "message"),
    [
        ({"level": "expert"}, kansosen.Error, "3k, 2d"),
        ({"nodes": -1}, ValueError, "nodes takes a whole number"),
        ({"node": 100}, TypeError, "no option 'node'"),
        ({"fv_scale": 24}, ValueError, "needs network"),
        ({"risk": __file__}, kansosen.Error, "not a Kansosen risk file"),
        ({"engine": "no-such-engine"}, kansosen.Error, "cannot start"),
    ],
)
def test_a_bad_option_is_named(options, exception, message):
    with pytest.raises(exception, match=message):
        kansosen.review(GOOD, **options)


def test_something_that_is_no_record_is_a_type_error():
    with pytest.raises(TypeError, match="not int"):
        kansosen.review(3)
