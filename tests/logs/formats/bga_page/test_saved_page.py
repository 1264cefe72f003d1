import re

import pytest

import haggis_replay as hr
from scripts.make_pages import as_html, as_text
from tests.logs.formats.bga_page.helpers import START, simulated


@pytest.mark.parametrize(
    "blue",
    [
        "#0157A9",
        "rgba(1,87,169,1)",
        "rgb(0% 34% 66%)",
        "hsl(209 99% 33%) !important; color: red",
        "navy",
    ],
)
def test_a_colour_may_have_any_spelling_and_a_strange_one_takes_a_free_suit(saved, blue):
    page = as_html(simulated(2, 1), 1, START).replace("rgb(240, 110, 20)", "rgb(1, 87, 169)")
    respelt = page.replace("color: rgb(1, 87, 169)", f"background-color: red; COLOR:{blue}")
    assert respelt != page
    assert hr.read(saved(respelt, "a.html")) == hr.read(saved(page, "b.html"))


def test_one_colour_for_all_is_no_suit(saved):
    page = re.sub(r"rgb\(.*?\)", "black", as_html(simulated(2, 1), 1, START))
    assert hr.read(saved(page, "a.html")) == hr.read(saved(as_text(simulated(2, 1), 1, START)))
