import shlex

from scripts import serving
from scripts.stand_in import ChessCom, Lichess
from tests.browser.actions import SlowLine, go, settle, sideways_scroll
from tests.browser.waiting import expect
from tests.insights.made_up_user import mated_games

# Its searches are shallow. While the brake's file is there each one waits, so the analysis outlasts the taps.
BRAKED_ENGINE = """while read -r line; do
    case $line in go*) line="go depth 3"; [ -e {brake} ] && sleep 1;; esac
    echo "$line"
done | {engine}
"""


def test_a_name_leads_to_findings_and_a_solved_puzzle(phone, engine, tmp_path):
    brake = tmp_path / "brake"
    brake.touch()
    script = tmp_path / "engine.sh"
    script.write_text(BRAKED_ENGINE.format(brake=shlex.quote(str(brake)), engine=shlex.join(engine)))
    with ChessCom() as chesscom, serving.app(chesscom.settings | {"KIBITZ_ENGINE": f"sh {script}"}) as server:
        chesscom.add_user("Anna", mated_games())
        page = phone(f"{server.url}/my_games")
        at_work = page.get_by_role("button", name="Stop")
        page.get_by_label("Your user name").fill("anna")
        page.get_by_role("radio", name="chess.com").click()
        page.get_by_role("button", name="Find my mistakes").dblclick()
        expect(at_work).to_be_visible()

        page.get_by_role("tab", name="Patterns").click()
        expect(page.get_by_role("columnheader", name="Opening")).to_be_visible()
        go(page, "Game review")
        go(page, "My games")
        expect(at_work).to_be_visible()
        page.reload()
        expect(at_work).to_be_visible()
        expect(page.get_by_role("columnheader", name="Opening")).to_be_visible()
        page.get_by_role("tab", name="Try again").click()

        brake.unlink()
        expect(at_work).to_be_hidden()
        expect(page.locator("ol.findings p.lead")).to_contain_text("mate")
        assert len([path for path in chesscom.requests if path.endswith("/2026/03")]) == 1
        settle(page)
        assert sideways_scroll(page) == 0

        page.locator('[data-square="g7"]').click()
        page.locator('[data-square="g6"]').click()
        expect(page.locator("#solved")).to_have_text("1 solved")
        assert "Traceback" not in server.log.read_text()


def ask_for(page, typed, site=None):
    settle(page)
    page.get_by_label("Your user name").fill(typed)
    if site:
        page.get_by_role("radio", name=site).click()
    page.get_by_role("button", name="Find my mistakes").click()


def test_a_pasted_game_address_opens_its_review_and_a_late_second_tap_does_not_lead_back(phone):
    with Lichess() as lichess, serving.app(lichess.settings) as server:
        game = lichess.add_user("Anna", mated_games()).games[0]
        page = phone("about:blank")
        line = SlowLine(page)
        page.goto(f"{server.url}/my_games")
        line.first_to_hold = b"games="  # The review's address.
        ask_for(page, f"https://lichess.org/game/{game['id']}/black")
        line.wait_for(page, b"Review settings")
        page.get_by_role("button", name="Find my mistakes").click()
        line.wait_for(page, b"Review settings", times=2)
        line.release()
        expect(page).to_have_title("Game review · Kibitz")
        expect(page.get_by_text(game["players"]["black"]["user"]["name"]).first).to_be_visible()
        assert [path.partition("?")[0] for path in lichess.requests] == [f"/game/export/{game['id']}"]
        go(page, "My games")
        assert "Traceback" not in server.log.read_text()


def test_a_chesscom_player_without_archives_is_found_and_the_coach_is_left_out(phone):
    lesson = '[Event "Play vs Coach"]\n[White "Anna"]\n[Black "Coach-Mae"]\n[Result "1-0"]\n\n1. e4 e5 1-0\n\n'
    with ChessCom() as chesscom, serving.app(chesscom.settings) as server:
        chesscom.add_user("Anna", lesson + mated_games()).has_archives = False
        page = phone(f"{server.url}/my_games")
        ask_for(page, "anna", "chess.com")
        expect(page.get_by_role("tab", name="Patterns")).to_be_visible()
        expect(page.get_by_text("Left out 1 game against the Coach")).to_be_attached()
        assert "Traceback" not in server.log.read_text()
