"""Kibitz with the listener's pages beside it: `streamlit run server.py`."""

import streamlit as st

from pages.ui.kit import internals

internals.silence_early_caches()

from pages.backend.routes import site  # noqa: E402
from pages.ui import frame  # noqa: E402, F401  Imported now, so that the first visitor need not wait for it.
from pages.ui.kit import navigation  # noqa: E402

middleware = site.middleware(internals.STATIC_FOLDER, [*navigation.PAGES, "embed"])
app = st.App("app.py", routes=site.routes(), middleware=middleware, lifespan=site.lifespan)
