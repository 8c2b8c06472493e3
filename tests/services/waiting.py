"""A clock that tests move by hand, and a way to wait for another thread."""

import time


class Clock:
    def __init__(self):
        self.now = 0.0

    def __call__(self):
        return self.now


def until(condition):
    """Its first true value. The deadline only turns a hang into a failure."""
    deadline = time.monotonic() + 30
    while True:
        value = condition()
        if value:
            return value
        assert time.monotonic() < deadline, "It never happened."
        time.sleep(0.01)
