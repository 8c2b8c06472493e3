"""Every use of Streamlit's internals. `requirements.txt` pins the minor version that these are tested with."""

import logging
import sys
import threading
from collections import deque
from functools import cache, wraps
from pathlib import Path
from typing import Any

import streamlit
from streamlit import config, runtime
from streamlit.delta_generator import DeltaGenerator as DeltaGenerator
from streamlit.elements.lib.mutable_expander_container import ExpanderContainer as ExpanderContainer
from streamlit.elements.lib.mutable_tab_container import TabContainer as TabContainer
from streamlit.runtime.memory_uploaded_file_manager import MemoryUploadedFileManager
from streamlit.runtime.scriptrunner import RerunException, get_script_run_ctx, script_runner
from streamlit.runtime.scriptrunner_utils.script_requests import (
    RerunData,
    ScriptRequest,
    ScriptRequests,
    ScriptRequestType,
)
from streamlit.runtime.state.query_params import QueryParams
from streamlit.runtime.state.safe_session_state import SafeSessionState

STATIC_FOLDER = Path(streamlit.__file__).parent / "static"  # Its first page and its scripts.


class TapQueue(ScriptRequests):
    """A session's requests to run the page, in which each tap gets a run of its own, in the order of the taps.

    Streamlit's own class merges the taps that wait. That swaps a result and an Undo, and drops a result that is
    followed by a change of page.
    """

    def __init__(self) -> None:
        super().__init__()
        self.has_callbacks_to_run = False  # Nothing cuts a run short until they have run.
        self.is_writing_the_address = False
        self.running = RerunData()  # The request for the run under way.
        self._waiting: deque[RerunData] = deque()
        self._is_ending = False
        self._queue_lock = threading.RLock()

    @property
    def _has_a_tap(self) -> bool:
        return self._state is ScriptRequestType.RERUN and _is_a_tap(self._rerun_data)

    def request_rerun(self, new_data: RerunData) -> bool:
        with self._queue_lock:
            self._is_ending &= get_script_run_ctx(suppress_warning=True) is not None  # The tab has come back.
            if not self._has_a_tap:
                return super().request_rerun(new_data)
            # A timer comes again, and the tap runs the page again anyway.
            if not new_data.is_auto_rerun and not _is_the_scripts_own_rerun(new_data):
                self._waiting.append(new_data)
            return True

    def taps(self) -> list[RerunData]:
        """The requests that wait, if the next is a tap."""
        with self._queue_lock:
            return [self._rerun_data, *self._waiting] if self._has_a_tap else []

    def request_stop(self) -> None:
        """Stops the script, but only once the taps that have arrived are taken, even if the tab has closed."""
        is_the_scripts_own = get_script_run_ctx(suppress_warning=True) is not None
        with self._queue_lock:
            if not (self._has_a_tap or self.has_callbacks_to_run):
                super().request_stop()
            elif not is_the_scripts_own:
                self._is_ending = True

    def on_scriptrunner_yield(self) -> ScriptRequest | None:
        if self.has_callbacks_to_run or self.is_writing_the_address:
            return None
        with self._queue_lock:
            if self._is_ending and not self._has_a_tap:
                super().request_stop()
            request = super().on_scriptrunner_yield()
            return request and self._taken(request)

    def on_scriptrunner_ready(self) -> ScriptRequest:
        with self._queue_lock:
            return self._taken(super().on_scriptrunner_ready())

    def _taken(self, request: ScriptRequest) -> ScriptRequest:
        self.running = request.rerun_data if request.type is ScriptRequestType.RERUN else RerunData()
        self.has_callbacks_to_run = self.running.widget_states is not None
        while self._waiting and not self._has_a_tap:
            super().request_rerun(self._waiting.popleft())
        return request


def _is_a_tap(data: RerunData) -> bool:
    """Whether the browser asks for the whole page. A fragment's run cuts no run short, so no tap waits behind one."""
    return data.widget_states is not None and not data.fragment_id and not data.fragment_id_queue


def _tapped_buttons(data: RerunData) -> list[str]:
    """The ids of the buttons whose taps a request reports."""
    return [widget.id for widget in data.widget_states.widgets if widget.trigger_value] if data.widget_states else []


def _leaves_the_page(data: RerunData) -> bool:
    context = get_script_run_ctx(suppress_warning=True)
    is_for_another_page = context is not None and data.page_script_hash not in ("", context.page_script_hash)
    return is_for_another_page or data.is_history_navigation


def _is_the_scripts_own_rerun(data: RerunData) -> bool:
    context = get_script_run_ctx(suppress_warning=True)
    return context is not None and data.page_script_hash == context.page_script_hash


@cache
def take_taps_in_order() -> None:
    """Makes each session run one script at a time, and finish every tap's callbacks before it starts on the next.

    By default a tap starts a second thread, and stops the first one wherever it is, in a callback too.
    """
    config.set_option("runner.fastReruns", False)  # Here and not in config.toml, which a hosting service may overrule.
    script_runner.ScriptRequests = TapQueue  # type: ignore[attr-defined]
    run_callbacks = SafeSessionState.on_script_will_rerun

    @wraps(run_callbacks)
    def run_every_callback(*args: Any, **kwargs: Any) -> None:
        try:
            run_callbacks(*args, **kwargs)
        finally:
            _tap_queue().has_callbacks_to_run = False

    SafeSessionState.on_script_will_rerun = run_every_callback  # type: ignore[method-assign]


@cache
def interrupt_only_when_drawing() -> None:
    """Lets a tap cut a run short only where it draws or waits, so that what it changes in between is changed whole.

    By default each use of the session or the URL can end a run, as between reading a link and opening it.
    """
    # A property, so that it applies to the run under way too.
    SafeSessionState._yield_callback = property(lambda _: _do_nothing, _do_nothing)  # type: ignore[assignment]
    send_address = QueryParams._send_query_param_msg

    @wraps(send_address)
    def send_without_interruption(parameters: QueryParams) -> None:
        queue = _tap_queue()
        if any(map(_leaves_the_page, queue.taps())):
            stop_if_unwanted()  # The next page would get this one's parameters.
        queue.is_writing_the_address = True
        try:
            send_address(parameters)
        finally:
            queue.is_writing_the_address = False

    QueryParams._send_query_param_msg = send_without_interruption  # type: ignore[method-assign, assignment]


def _do_nothing(*_: object) -> None:
    pass


def _tap_queue() -> TapQueue:
    """This run's queue. A server's first run has Streamlit's own, and gets an empty one in its place."""
    context = get_script_run_ctx(suppress_warning=True)
    queue = context.script_requests if context else None
    return queue if isinstance(queue, TapQueue) else TapQueue()


def stop_if_unwanted() -> None:
    """Ends this run of the page if the visitor has tapped or left. Streamlit itself looks only when a page draws."""
    context = get_script_run_ctx(suppress_warning=True)
    if context:
        context.yield_check()


def is_tap_waiting(key: str) -> bool:
    """Whether the button with this key has been tapped during this run. A callback's long work is never cut short."""
    return any(button.endswith(f"-{key}") for tap in _tap_queue().taps() for button in _tapped_buttons(tap))


def is_a_button_tap() -> bool:
    """Whether a tap on a button started this run."""
    return bool(_tapped_buttons(_tap_queue().running))


def is_cut_short() -> bool:
    """Whether the run is giving way to another, as seen from a `finally` block."""
    return isinstance(sys.exception(), RerunException)


def is_only_a_fragment() -> bool:
    """Whether this run draws only a fragment. One that polls may rerun the page only then, or it would never end."""
    context = get_script_run_ctx()
    return context is not None and bool(context.fragment_ids_this_run)


def went_back_or_forward() -> bool:
    """Whether the browser's history started this run. A late tap brings an earlier address too."""
    context = get_script_run_ctx()
    return context is not None and context.is_history_navigation


def session_id() -> str:
    context = get_script_run_ctx()
    return context.session_id if context else ""


def is_connected(session_id: str) -> bool:
    """Whether a browser still has this session open."""
    return runtime.exists() and runtime.get_instance().is_active_session(session_id)


def delete_upload(file_id: str) -> None:
    """Frees an upload, which Streamlit would keep until the session ends."""
    context = get_script_run_ctx()
    if context and isinstance(context.uploaded_file_mgr, MemoryUploadedFileManager):
        context.uploaded_file_mgr.remove_file(context.session_id, file_id)


def silence_early_caches() -> None:
    """Stops each cache from warning that it is declared before the server has started, which does it no harm."""
    logger = logging.getLogger("streamlit.runtime.caching.cache_data_api")
    logger.addFilter(lambda record: "No runtime" not in record.msg)
