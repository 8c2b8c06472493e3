"""The browser reports every widget with each tap, and may be several runs behind."""

import pytest
from streamlit.proto.WidgetStates_pb2 import WidgetStates
from streamlit.runtime.scriptrunner_utils.script_requests import RerunData, ScriptRequestType
from streamlit.testing.v1 import AppTest

from pages.ui.kit import internals


def round_slider():
    import streamlit as st

    from pages.ui.kit import widgets

    asked = st.session_state.setdefault("asked", [])
    st.slider("Round", 0, 9, **widgets.bound("round", st.session_state.get("latest", 6), asked.append))


def report(page, slider, value):
    states = WidgetStates()
    states.widgets.add(id=slider.id).double_array_value.data.append(value)
    return page._run(states).session_state["asked"]


def test_a_late_report_of_an_old_value_is_no_tap_but_a_late_tap_is():
    page = AppTest.from_function(round_slider, default_timeout=30).run()
    old = page.slider[0]
    page.session_state["latest"] = 7
    assert page.run().slider[0].value == 7
    assert not page.slider[0].proto.set_value
    assert report(page, old, 6) == []
    assert report(page, old, 3) == [3]
    assert report(page, old, 3) == [3]


def tap(name, **others):
    return RerunData(query_string=name, widget_states=WidgetStates(), **others)


def runs(queue):
    found = []
    while (request := queue.on_scriptrunner_ready()).type is ScriptRequestType.RERUN:
        found.append(request.rerun_data.query_string)
    return found


def test_each_tap_gets_a_run_of_its_own_in_order_and_a_timer_waits():
    queue = internals.TapQueue()
    for request in (tap("undo"), tap("timer", is_auto_rerun=True, fragment_id="f"), tap("result"), tap("page")):
        assert queue.request_rerun(request)
    assert runs(queue) == ["undo", "result", "page"]
    assert not queue.request_rerun(tap("too late"))


@pytest.mark.parametrize("by_the_script", [True, None])
def test_the_taps_that_wait_are_taken_before_a_stop(monkeypatch, by_the_script):
    queue = internals.TapQueue()
    queue.request_rerun(tap("first"))
    queue.request_rerun(tap("second"))
    monkeypatch.setattr(internals, "get_script_run_ctx", lambda **_: by_the_script)
    queue.request_stop()
    for name in ("first", "second"):
        assert queue.on_scriptrunner_yield().rerun_data.query_string == name
        assert queue.on_scriptrunner_yield() is None  # As when a spinner closes while the last run unwinds.
        queue.has_callbacks_to_run = False
    last = queue.on_scriptrunner_yield()
    assert last is None if by_the_script else last.type is ScriptRequestType.STOP


def button_that_is_tapped_again():
    import streamlit as st
    from streamlit.runtime.scriptrunner import RerunData, get_script_run_ctx

    def callback():
        get_script_run_ctx().script_requests.request_rerun(RerunData())
        st.session_state["finished"] = True

    st.button("Tap", on_click=callback)


def test_a_callback_is_finished_although_another_run_waits():
    internals.take_taps_in_order()
    page = AppTest.from_function(button_that_is_tapped_again, default_timeout=30).run()
    assert page.button[0].click().run().session_state["finished"]


def link_that_is_read_while_another_run_waits():
    import streamlit as st
    from streamlit.runtime.scriptrunner import RerunData, get_script_run_ctx

    from pages.ui.kit import query, visitor

    choices = visitor.workspace().my_games
    if not st.session_state.get("has_run"):
        st.session_state["has_run"] = True
        context = get_script_run_ctx()
        context.script_requests.request_rerun(RerunData(context.query_string, None, context.page_script_hash))
    choices.player = query.keep("me", choices.player, None, str)
    st.text(choices.player)


def test_a_links_value_is_kept_although_the_run_is_cut_short():
    internals.take_taps_in_order()
    internals.interrupt_only_when_drawing()
    page = AppTest.from_function(link_that_is_read_while_another_run_waits, default_timeout=30)
    page.query_params["me"] = "Anna"
    assert page.run().text[0].value == "Anna"
