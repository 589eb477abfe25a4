"""Positions and games draw themselves."""

import base64
from xml.etree import ElementTree

import pytest
from support import RULES, random_game

import plyscript


@pytest.mark.parametrize("rules", RULES)
def test_a_position_is_drawn_with_all_its_pieces(rules: str) -> None:
    position = random_game(rules, 0)[1][4]
    used = [
        value
        for part in ElementTree.fromstring(position._repr_svg_()).iter()
        for value in part.attrib.values()
    ]
    assert {side: used.count(f"#piece-{side}") for side in "XO"} == position.count
    assert position.svg(legal=True).count('"#legal"') == len(position.legal_moves)


def test_a_users_text_stays_text() -> None:
    name = "<script>alert(1)</script> & <b>"
    (game,) = plyscript.read(f'game reversi; tag black "{name}"; tag white "Ada"; f5'.encode())
    image = ElementTree.fromstring(f"{game._repr_html_()}</img>")
    svg = base64.b64decode(image.attrib["src"].removeprefix("data:image/svg+xml;base64,")).decode()
    assert (svg, image.attrib["alt"]) == (game._repr_svg_(), repr(game))
    assert name in "".join(ElementTree.fromstring(svg).itertext())
    assert name not in game.html()


def test_an_invalid_game_shows_as_text() -> None:
    (game,) = plyscript.read(b"game reversi; expct")
    assert (game._repr_svg_(), game._repr_html_()) == (None, None)
    assert "invalid" in repr(game)
