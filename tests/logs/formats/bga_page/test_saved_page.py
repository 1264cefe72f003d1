import base64
import quopri
import re

import pytest

import haggis_replay as hr
from haggis_replay.logs.names import renamed
from scripts.make_pages import as_html, as_text
from tests.logs.formats.bga_page.helpers import START, mhtml, simulated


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


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize(
    ("charset", "transfer", "stored"),
    [
        ("", "binary", str.encode),
        ("; charset=cp1250", "8bit", lambda page: page.encode("cp1250")),
        ("; charset=nonsense", "base64", lambda page: base64.encodebytes(page.encode())),
        ("; charset=cp1250", "quoted-printable", lambda p: quopri.encodestring(p.encode("cp1250"))),
    ],
)
def test_a_single_file_may_store_its_page_in_any_way(saved, charset, transfer, stored):
    page = as_html(renamed(simulated(2, 1), lambda name: f"Łucja {name}"), 1, START)
    picture = bytes(range(256)) if transfer == "binary" else b""
    content = (
        'Content-Type: multipart/related; boundary="cut"\r\n\r\n--cut\r\n'
        f"Content-Type: text/html{charset}\r\nContent-Transfer-Encoding: {transfer}\r\n\r\n"
    ).encode() + stored(page)
    content += b"\r\n--cut\r\nContent-Type: image/png\r\n\r\n" + picture + b"\r\n--cut--\r\n"
    assert hr.read(saved(content, "a.mhtml")) == hr.read(saved(page, "a.html"))


def test_a_tag_that_is_split_over_two_lines_keeps_its_line_number(saved):
    page = as_html(simulated(2, 1), 1, START).replace(" bets ", " risks ", 1)
    content = mhtml(page)
    tag = content.rindex(b"<div", 0, content.index(b"risks"))
    content = content[: tag + 2] + b"=\r\n" + content[tag + 2 :]
    (audit,) = hr.audit_all(saved(content, "a.mhtml"))
    assert audit.findings[0].line == content.count(b"\n", 0, tag) + 1


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_single_file_may_be_saved_again_by_an_editor(saved, encoding):
    content = mhtml(as_html(simulated(2, 1), 1, START))
    again = saved(content.decode().encode(encoding), "again.mhtml")
    assert hr.read(again) == hr.read(saved(content, "a.mhtml"))
