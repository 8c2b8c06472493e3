import streamlit as st

from pages.components.event import loader
from tests.helpers import pgn, round_robin


def test_a_tap_while_a_file_is_read_does_not_lose_it(visit, monkeypatch):
    load = loader.load

    def cut_short(*_):
        monkeypatch.setattr(loader, "load", load)
        st.stop()  # As a tap stops the run that is under way.

    monkeypatch.setattr(loader, "load", cut_short)
    page = visit("odds").upload(pgn(round_robin(played=1), Event="Club Night"))
    assert "Club Night" in page.go("odds").text
