from streamlit.proto.WidgetStates_pb2 import WidgetStates
from streamlit.testing.v1 import AppTest


def round_picker():
    import streamlit as st

    from pages.components.kit import widgets

    st.selectbox("Round", range(1, 10), **widgets.bound("round", 6, print))


def test_a_value_is_sent_again_until_the_browser_has_drawn_its_widget():
    page = AppTest.from_function(round_picker, default_timeout=30).run()
    page._run(WidgetStates())  # A tap elsewhere, while the select box's script is still downloading.
    assert page.selectbox[0].proto.set_value
    assert not page.run().selectbox[0].proto.set_value  # Now it could overrule a tap that is on its way.
