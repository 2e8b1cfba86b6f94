"""Runs a pod's command for the operator: `python main.py SETTINGS COMMAND...`.

It reports how the command fares, gives its stacks, and with `in_place` starts it again when told.
It obeys only the holder of the key whose hash is in a file, which only the pod's annotation sets.
"""

from __future__ import annotations

import contextlib
import hashlib
import hmac
import json
import os
import signal
import sys
import threading
import time
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from typing import Any
from urllib.parse import parse_qsl

import stacks  # type: ignore[import-not-found]
from command import Run, adopt_orphans  # type: ignore[import-not-found]

_HEARTBEAT = 20
_FIRST_CONTACT, _LOST_CONTACT = 60, 600
"""After so long without an operator, the container ends as its command did."""
_FORWARDED = ("SIGTERM", "SIGINT", "SIGHUP", "SIGQUIT", "SIGUSR1", "SIGUSR2")


class Supervisor:
    """Its state is `running`, then `exited` or, if the operator asked, `stopping` and `idle`."""

    def __init__(self, settings: dict[str, Any], argv: list[str]) -> None:
        self.settings, self.argv = settings, argv
        self.changed = threading.Condition()
        self.run: Any = None
        self.attempt, self.state, self.code = settings["attempt"], "exited", 128 + signal.SIGKILL
        self.ended_at, self.is_released = time.time(), False
        self.failures = 0
        self.give_up_at = time.monotonic() + _FIRST_CONTACT
        self.stacks = os.path.join(settings["scratch"], "stacks")
        self.marker = os.path.join(settings["scratch"], "attempt")

    def serve(self) -> int:
        """Returns the container's exit code."""
        with self.changed:
            left = ""
            with contextlib.suppress(OSError), open(self.marker) as file:
                left = file.read()
            self.attempt = int(left.split()[0]) if left else self.attempt
            # After the container's own death the other ranks are still in the old attempt.
            if not (self.settings["in_place"] and left.endswith("held")):
                self.start(self.attempt)
            while self.state in ("running", "stopping") or not self._may_leave():
                self.changed.wait(1)
            if not self.is_released:
                self._mark("alone")
            return int(self.code)

    def _may_leave(self) -> bool:
        is_alone = time.monotonic() > self.give_up_at
        return self.is_released or is_alone or not self.settings["in_place"]

    def _mark(self, word: str) -> None:
        with open(self.marker, "w") as file:
            file.write(f"{self.attempt} {word}")

    def start(self, attempt: int) -> None:
        self.failures *= attempt == self.attempt
        self.attempt, self.state = attempt, "running"
        self._mark("held")
        with contextlib.suppress(KeyError, OSError):  # What an earlier attempt left is no result.
            os.truncate(os.environ["TORCHSTEP_OUTPUTS"], 0)
        env = stacks.hooked(os.environ, self.stacks) if self.settings["stacks"] else os.environ
        try:
            self.run = Run(self.argv, env, self._ended)
        except OSError as error:
            print(f"cannot start {self.argv[0]}: {error}", flush=True)
            self._ended(127)

    def _ended(self, code: int) -> None:
        with self.changed:
            # A run that was told to stop has not succeeded, whatever it says.
            was_told = self.state == "stopping"
            self.code = code or was_told * (128 + signal.SIGTERM)
            self.failures += bool(self.code)
            self.state, self.ended_at = "idle" if was_told else "exited", time.time()
            self.changed.notify_all()

    def forward(self, number: int, _frame: object) -> None:
        self.is_released |= number == signal.SIGTERM
        if self.run:
            self.run.signal(number)

    def obey(self, order: dict[str, str]) -> None:
        """An order names its attempt, so one that comes twice or late does nothing."""
        what, attempt = order.get("do"), int(order.get("attempt", -1))
        with self.changed:
            if what == "start" and self.state == "idle" and attempt > self.attempt:
                print(f"torchstep: restarting in place, attempt {attempt}", flush=True)
                self.start(attempt)
            elif attempt != self.attempt:
                return
            elif what == "stop" and self.state == "running":
                self.state = "stopping"
                self.run.stop(self.settings["grace"])
            elif what == "stop" and self.state == "exited":
                self.state, self.code = "idle", self.code or 128 + signal.SIGTERM
            elif what == "again" and self.state == "exited" and self.code:
                self.start(attempt)
            elif what == "abort" and self.state == "running":
                self.run.abort(order["why"])
            elif what == "release":
                self.is_released = True
            self.changed.notify_all()

    def report(self) -> dict[str, object]:
        run = self.run
        self.give_up_at = time.monotonic() + _LOST_CONTACT
        return {
            "attempt": self.attempt,
            "state": self.state,
            "code": self.code,
            "started_at": run.started_at if run else self.ended_at,
            "ended_at": self.ended_at,
            "silent_for": time.monotonic() - run.printed_at if run else 0,
            "failures": self.failures,
            "tail": run.tail.decode(errors="replace") if run and self.state == "exited" else "",
        }


class Handler(BaseHTTPRequestHandler):
    timeout = 30
    supervisor: Supervisor

    def do_GET(self) -> None:
        supervisor, (path, _, query) = self.supervisor, self.path.partition("?")
        digest = hashlib.sha256(self.headers.get("Torchstep-Key", "").encode()).hexdigest()
        with open(supervisor.settings["lock"]) as lock:
            is_allowed = hmac.compare_digest(digest, lock.read())
        self.send_response(200 if is_allowed else 403)
        self.end_headers()
        with contextlib.suppress(OSError):
            if is_allowed:
                self._answer(path, dict(parse_qsl(query)))

    def _answer(self, path: str, order: dict[str, str]) -> None:
        supervisor = self.supervisor
        if path == "/stacks":
            self._send(stacks.collect(supervisor.stacks)[0])
            return
        supervisor.obey(order)
        while True:
            with supervisor.changed:
                report = supervisor.report()
            self._send(report)
            if path != "/watch":
                return
            sent = report["attempt"], report["state"], report["ended_at"]
            with supervisor.changed:
                if (supervisor.attempt, supervisor.state, supervisor.ended_at) == sent:
                    supervisor.changed.wait(_HEARTBEAT)

    def _send(self, value: object) -> None:
        self.wfile.write(json.dumps(value).encode() + b"\n")

    def log_message(self, *_: Any, **__: Any) -> None:
        """The container's log is the user's."""


def main() -> None:
    supervisor = Handler.supervisor = Supervisor(json.loads(sys.argv[1]), sys.argv[2:])
    adopt_orphans()
    for name in _FORWARDED:
        signal.signal(getattr(signal, name), supervisor.forward)
    with supervisor.changed:  # Nothing is reported before the command has started.
        try:
            server = ThreadingHTTPServer(("", supervisor.settings["port"]), Handler)
            threading.Thread(target=server.serve_forever, daemon=True).start()
        except OSError as error:
            print(f"torchstep: the operator cannot reach this pod: {error}", flush=True)
            supervisor.give_up_at = 0
        code = supervisor.serve()
    sys.exit(code)


if __name__ == "__main__":
    main()
