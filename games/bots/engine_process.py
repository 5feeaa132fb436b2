"""Run an engine in a child process, one JSON line each way for each decision.

Native code can crash, hang, or need a processor feature that is missing, and it is not safe
across a fork. Kept in a child, none of that reaches the web server or the Celery worker.
"""

import os
import subprocess
import sys
import threading
import time
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

import msgspec

from games.bots.situation import Situation

TIME_LIMIT_SECONDS = 20
REST_SECONDS = 60
_PACKAGES_ROOT = Path(__file__).resolve().parents[2]


class EngineFailure(Exception):
    pass


class EngineProcess:
    """The parent's end. The child starts with the first question, and again after a failure."""

    def __init__(self, module: str, time_limit: float = TIME_LIMIT_SECONDS) -> None:
        self._module = module
        self._time_limit = time_limit
        self._child: subprocess.Popen[bytes] | None = None
        self._rest_until = 0.0

    @property
    def resting(self) -> bool:
        """True for a while after a failure, so that a broken engine does not slow every move."""
        return time.monotonic() < self._rest_until

    def ask(self, situation: Situation) -> str:
        try:
            action = self._exchange(msgspec.json.encode(situation))
        except OSError:
            action = ""
        if action in situation.actions:
            return action
        self.close()
        self._rest_until = time.monotonic() + REST_SECONDS
        if action:
            raise EngineFailure(f"chose {action!r}, which is not legal")
        raise EngineFailure(f"could not start, crashed or took over {self._time_limit:g} seconds")

    def close(self) -> None:
        child, self._child = self._child, None
        if child is not None:
            with suppress(BrokenPipeError), child:
                child.kill()

    def _exchange(self, question: bytes) -> str:
        if self._child is None:
            self._child = subprocess.Popen(
                [sys.executable, "-m", self._module],
                cwd=_PACKAGES_ROOT,
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                start_new_session=True,  # Ctrl-C is for the parent, whose exit closes the pipe
            )
        child = self._child
        assert child.stdin is not None
        assert child.stdout is not None
        watchdog = threading.Timer(self._time_limit, child.kill)
        watchdog.daemon = True
        watchdog.start()
        try:
            child.stdin.write(question + b"\n")
            child.stdin.flush()
            return child.stdout.readline().decode(errors="replace").strip()
        finally:
            watchdog.cancel()


def answer_questions(choose: Callable[[Situation], str]) -> None:
    """The child's end. It returns when the parent goes, however that happens."""
    # Whatever the engine prints must not be taken for an answer.
    answers = os.dup(sys.stdout.fileno())
    os.dup2(sys.stderr.fileno(), sys.stdout.fileno())
    with suppress(BrokenPipeError):
        for question in sys.stdin.buffer:
            action = choose(msgspec.json.decode(question, type=Situation))
            os.write(answers, action.encode() + b"\n")
