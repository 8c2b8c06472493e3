"""Playwright's `expect`, at less cost.

Each time that `expect` misses an element or an address, it describes the whole page in case that try is the last.
`wait_for` does not. So that does the waiting, and `expect` has the last word, with its description of a failure.
"""

import re
from contextlib import suppress

from playwright import sync_api

PATIENCE = 40_000
_LAST_LOOK = 1_000
_OF_AN_ELEMENT = {"to_have_text", "to_contain_text", "to_have_value", "to_have_attribute", "to_be_in_viewport"}
_STATES = {"to_be_visible": "visible", "to_be_attached": "attached"}

sync_api.expect.set_options(timeout=PATIENCE)


def expect(subject):
    return _Assertions(subject)


class _Assertions:
    def __init__(self, subject):
        self._subject = subject

    def __getattr__(self, name):
        assertion = getattr(sync_api.expect(self._subject), name)

        def check(*expected, timeout=PATIENCE, **options):
            __tracebackhide__ = True
            left = _LAST_LOOK
            with suppress(sync_api.TimeoutError):
                if name in _STATES:
                    self._subject.wait_for(state=_STATES[name], timeout=timeout)
                    return  # The state may be a passing one.
                if name in _OF_AN_ELEMENT:
                    self._subject.first.wait_for(state="attached", timeout=timeout)
                elif name == "to_have_url":
                    self._subject.wait_for_url(_pattern(*expected), wait_until="commit", timeout=timeout)
                elif name == "to_have_title":
                    self._subject.wait_for_function(
                        "title => document.title === title", arg=expected[0], timeout=timeout, polling=100
                    )
                left = timeout
            assertion(*expected, timeout=left, **options)

        return check


def _pattern(address):
    """`wait_for_url` would take a string for a glob."""
    return re.compile(f"^{re.escape(address)}$") if isinstance(address, str) else address
