"""A scripted engine, for the `searches` fixture."""

import threading

import chess

from core.review import analysis

ENGINE = ("scripted",)
PATIENCE = 20


class Searches:
    """In place of the engine: it calls every position +0.33, and holds back the searches that `holds` picks."""

    def __init__(self):
        self.holds = lambda task: False
        self.failure = None
        self.asked = []
        self.holding = threading.Event()
        self.released = threading.Event()

    def __call__(self, task):
        self.asked.append(task)
        if self.holds(task):
            self.holding.set()
            assert self.released.wait(PATIENCE)
            if self.failure:
                raise self.failure
        return (analysis.Found(33, (chess.Move.from_uci("h7h6"),)),) * task.positions

    def hold_second_game(self):
        self.holds = lambda task: task.moves[:1] == (chess.Move.from_uci("b2b3"),)

    def release(self):
        """And lets every job's thread end."""
        self.released.set()
        for thread in threading.enumerate():
            if thread.name == "kibitz-analysis":
                thread.join(PATIENCE)
