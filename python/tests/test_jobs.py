"""Each job gives what the command gives."""

import io

import pandas
import pytest

import kansosen

PROBLEM = "3sks3/9/4S4/9/9/8B/9/9/9 b S2rb4g4n4l18p 1"


def dicts(reports):
    return [report.to_dict() for report in reports]


def test_review(example, command, command_json):
    reports = kansosen.review(example, nodes=500, level="amateur", top=3)
    options = ["review", example, "--nodes", 500, "--level", "amateur", "--top", 3]
    assert dicts(reports) == command_json(*options)
    assert reports[0].text() + "\n" == command(*options).decode()
    assert reports[0].to_html().encode() == command(*options, "--format", "html")
    assert kansosen.convert_to_bytes(reports[0].annotated(), "kif") == command(
        *options, "--format", "kif"
    )

    table = command(*options, "--format", "csv")
    assert reports[0].to_csv().encode() == table
    frame, read = reports[0].to_pandas(), pandas.read_csv(io.BytesIO(table))
    assert list(frame.columns) == list(read.columns)
    assert len(frame) == len(reports[0]["moves"]) + 1
    figures = ["ply", "win_rate", "loss", "risk", "practical_win_rate"]
    pandas.testing.assert_frame_equal(frame[figures], read[figures])


def test_explain(example, command_json):
    [report] = kansosen.explain(example, ply=40, nodes=500)
    assert dicts([report]) == command_json(
        "explain", example, "--ply", 40, "--nodes", 500
    )
    assert report["best"] in set(report.to_pandas()["move"])


def test_player_report(tmp_path, command_json):
    games = tmp_path / "games.jsonl"
    games.write_text(
        '{"moves": "7g7f 3c3d 8h3c+ 2b3c", "black": "ann", "white": "bob"}\n'
    )
    report = kansosen.player_report(games, "ann", nodes=500)
    assert dicts([report]) == command_json(
        "review", games, "--player", "ann", "--nodes", 500
    )
    assert report.to_pandas()["blunders"].sum() == 1


def test_predict(example, command_json):
    [report] = kansosen.predict(example, top=2)
    assert dicts([report]) == command_json("predict", example, "--top", 2)
    assert (
        report.to_pandas().groupby("ply")["probability"].sum().between(0, 1.0001).all()
    )
    game = "position startpos moves 7g7f 3c3d"
    informed = kansosen.predict(game, informed=True, nodes=500)
    assert dicts(informed) == command_json(
        "predict", game, "--informed", "--nodes", 500
    )


def test_formations(example, command_json):
    [report] = kansosen.formations(example)
    assert dicts([report]) == command_json("formations", example)
    assert report["black"]["opening"]["id"] in set(report.to_pandas()["id"])


def test_a_composers_check_and_brinkmate(command_json):
    [report] = kansosen.tsume(PROBLEM, check=True, tree=True)
    assert dicts([report]) == command_json("tsume", PROBLEM, "--check", "--tree")
    problem = "4k4/9/9/9/9/9/9/9/9 b GS 1"
    assert dicts(kansosen.hisshi(problem)) == command_json("hisshi", problem)


def test_tsume(command_json):
    [report] = kansosen.tsume(PROBLEM, duals=True, verify=True)
    assert dicts([report]) == command_json("tsume", PROBLEM, "--duals", "--verify")
    assert list(report.to_pandas()["move"]) == ["1f5b+", "4a5b", "S*4b"]
    assert kansosen.tsume(PROBLEM, nodes=0)[0]["result"] == "unknown"


def test_convert(example, command):
    assert kansosen.convert_to_bytes(example, "kif") == command(
        "convert", example, "--to", "kif"
    )
    assert "７六歩" in kansosen.convert("position startpos moves 7g7f", "kif")
    with pytest.warns(kansosen.Note, match="cannot hold"):
        assert kansosen.convert(example, "usi").startswith("position startpos moves ")


def test_ayo(tmp_path, command_json):
    options = {"nodes": 500, "tables": tmp_path, "table_seeds": 4}
    flags = ["--nodes", 500, "--tables", tmp_path, "--table-seeds", 4]
    [analysis] = kansosen.ayo.analyse("startpos", **options)
    assert dicts([analysis]) == command_json("ayo", "analyse", "startpos", *flags)
    assert sorted(analysis.to_pandas()["move"]) == list("ABCDEF")

    record = tmp_path / "game.ogn"
    record.write_text('[South "Adé"]\n\n1. F f 2. E a\n', encoding="utf-8")
    for game in "FfEa", record:
        [review] = kansosen.ayo.review(game, **options)
        assert dicts([review]) == command_json("ayo", "review", game, *flags)
        assert list(review.to_pandas()["played"]) == list("FfEa")
