import pytest

from tests.app.browser.firefox import CONTROL, FIREFOX, firefox
from tests.app.browser.steps import add, thrown_game
from tests.helpers import SAMPLES, needs

pytestmark = [needs(FIREFOX, "Firefox"), pytest.mark.slow]

HAND = "//*[contains(@class, 'pickable')]/button"
WELCOME = "//*[@class='welcome'][not(@hidden)]"


def test_copy_a_game_try_a_move_practise_play_and_see_progress(app, tmp_path):
    with firefox(tmp_path) as browser:
        browser.send("Navigate", url=(SAMPLES / "bga/saved.html").as_uri())
        browser.press(CONTROL, "a")
        browser.press(CONTROL, "c")
        browser.send("Navigate", url=app.link)
        browser.find(WELCOME)
        browser.press(CONTROL, "v")
        browser.find("//*[@class='card-table']")
        assert [row["suits"] for row in app.get("/api/games")["games"]] == [True]
        browser.click("//button[.='Remove']")
        browser.find(WELCOME)

        id = add(app, thrown_game())
        app.wait_for_coach()
        browser.send("Navigate", url=f"{app.url}/#/game/{id}/r1m3")
        browser.find("//a[.='Practise my mistakes']")
        browser.click("//button[starts-with(., 'Try')]")
        for place in range(1, 15):
            browser.click(f"{HAND}[{place}]")
        browser.click("//button[.='Play']")
        assert "best" in browser.text("//*[contains(@class, 'feedback')][.//table]").lower()

        browser.click("//a[.='Practise']")
        browser.click("//button[.='Show the answer']")
        assert "come back" in browser.text("//*[@class='verdict']")

        browser.click("//a[.='Play']")
        browser.click("//button[.='Deal']")
        browser.find(f"{HAND}[17]")

        browser.click("//a[.='Progress']")
        assert "Points lost per decision" in browser.text("//figure")
