"""Names in right-to-left scripts."""

import pytest

from pages.render import direction, markup
from pages.render.pictures import fonts
from pages.ui.kit import text


@pytest.mark.parametrize("name", ["محمد علي", "בן-דוד"])
def test_a_name_ends_before_the_result_beside_it(name):
    said = f"{name} 1–0 {name}"
    marked = f"{name}\u200e 1–0 {name}\u200e"
    assert marked in markup.box("outer", markup.paragraph("say", said))
    assert text.markdown(said) == text.plotly(said) == marked
    assert fonts.legible(name).isascii()


def test_an_attribute_keeps_the_name_as_it_is():
    assert direction.in_html('<b data-name="علي">علي</b>') == '<b data-name="علي">علي\u200e</b>'


def test_a_tooltip_keeps_each_chance_after_its_name():
    bar = markup.macro("round.html", "chances_bar", "علي", "דוד", (0.5, 0.3, 0.2))
    assert 'title="علي\u200e wins 50%, a draw 30%, דוד\u200e wins 20%"' in bar
