import pytest

from scripts import serving
from tests.browser.actions import settle
from tests.browser.waiting import expect

STORED = "localStorage.getItem('kibitz-host')"


@pytest.fixture
def start(monkeypatch, tmp_path):
    """Starts the app, each time at the same address and on the same disk."""
    port = serving.free_port()
    monkeypatch.setattr(serving, "free_port", lambda: port)
    database = f"sqlite:///{tmp_path}/events.db"
    return lambda password: serving.app({"KIBITZ_HOST_PASSWORD": password, "KIBITZ_DATABASE_URL": database})


def button(page, name):
    return page.get_by_role("button", name=name, exact=True)


def sign_in(page, password):
    settle(page)
    page.get_by_label("Host's password", exact=True).fill(password)
    button(page, "Sign in").click()


def assert_void(page, token):
    """The app has the browser erase a token once it has refused it."""
    page.evaluate("token => localStorage.setItem('kibitz-host', token)", token)
    page.reload()
    page.wait_for_function(f"{STORED} === null")
    settle(page)
    expect(button(page, "Sign in")).to_be_visible()


def test_the_host_stays_signed_in_until_they_sign_out(start, phone):
    with start("sesame") as server:
        guesser = phone(f"{server.url}/publish")
        guesser.set_viewport_size({"width": 390, "height": 500})  # What a keyboard leaves.
        sign_in(guesser, "guess")
        expect(guesser.get_by_text("not the host's password")).to_be_in_viewport(ratio=1)
        guesser.close()

        host = phone(f"{server.url}/publish")
        sign_in(host, "sesame")
        token = host.wait_for_function(STORED).json_value()
        host.reload()
        expect(button(host, "Sign out")).to_be_visible()
        assert token not in host.url
        assert "sesame" not in token

    with start("sesame"):
        second_tab = host.context.new_page()
        second_tab.goto(f"{server.url}/publish")
        button(second_tab, "Sign out").click()
        second_tab.wait_for_function(f"{STORED} === null")
        expect(button(second_tab, "Sign in")).to_be_visible()
        second_tab.close()
        assert_void(host, token)

    with start("sesame"):
        assert_void(host, token)
        sign_in(host, "sesame")
        token = host.wait_for_function(STORED).json_value()

    with start("another"):
        assert_void(host, token)
