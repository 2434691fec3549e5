"""What a notebook shows, and the examples in the docs."""

import re
import runpy
from xml.etree import ElementTree

import pytest

import kansosen

GIFT = '{"moves": "7g7f 3c3d 8h3c+ 2b3c", "black": "<b>ann</b>"}'


def elements(drawing, tag):
    return list(ElementTree.fromstring(drawing._repr_svg_()).iterfind(f".//{{*}}{tag}"))


def test_a_board_shows_each_piece_facing_its_way_and_both_hands():
    texts = elements(
        kansosen.board("4k4/9/4+P4/9/9/9/9/9/9 b G2p 1", best="G*5b"), "text"
    )
    places = {text.text: text.get("transform") for text in texts}
    assert places["玉"] == "translate(152.0 64.0) rotate(180)"
    assert places["と"] == "translate(152.0 128.0) rotate(0)"
    assert places["金"] == "translate(152.0 96.0) rotate(0)"
    assert {"▲ 金", "△ 歩2"} <= places.keys()


def test_a_chart_has_a_point_for_each_position_and_marks_the_blunder():
    [review] = kansosen.review(GIFT, nodes=500)
    assert [
        len(line.get("points").split()) for line in elements(review.chart(), "polyline")
    ] == [5, 5]
    assert [title.text for title in elements(review.chart(), "title")] == [
        "Move 3: blunder"
    ]
    with pytest.raises(IndexError, match="from 1 to 5"):
        review.board(0)


def test_every_report_shows_as_well_formed_html_with_names_as_text(tmp_path):
    ayo = {"nodes": 100, "tables": tmp_path, "table_seeds": 2}
    reports = [
        *kansosen.review(GIFT, nodes=500),
        *kansosen.review("4k4/9/4P4/9/9/9/9/9/4K4 b G 1", nodes=500),
        *kansosen.explain(GIFT, nodes=500),
        *kansosen.tsume("4k4/9/4P4/9/9/9/9/9/9 b G 1"),
        *kansosen.ayo.analyse("FfEa", **ayo),
        *kansosen.ayo.review("FfEa", **ayo),
    ]
    for report in reports:
        assert (
            ElementTree.fromstring(report._repr_html_()).find(".//{*}svg") is not None
        )
    assert "&lt;b&gt;ann" in reports[0]._repr_html_()


@pytest.mark.parametrize("page", ["README.md", "README.ja.md", "docs/python.md"])
def test_the_examples_in_the_docs_run(page, example, tmp_path, monkeypatch, capsys):
    root = example.parents[1]
    blocks = re.findall(
        r"```python\n(.*?)```", (root / page).read_text(encoding="utf-8"), re.DOTALL
    )
    (tmp_path / "examples").mkdir()
    (tmp_path / "examples" / example.name).write_bytes(example.read_bytes())
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("KANSOSEN_TABLES", str(tmp_path / "tables"))
    script = tmp_path / "example.py"
    script.write_text("\n".join(blocks), encoding="utf-8")
    runpy.run_path(str(script))
    assert capsys.readouterr().out.strip()
