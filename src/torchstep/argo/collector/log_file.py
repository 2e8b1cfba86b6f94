"""The one log of a job: every replica's output behind its name, and our words between attempts."""

from torchstep.console.relay import LineRelay


class LogFile:
    def __init__(self, path: str) -> None:
        self._file = open(path, "w", encoding="utf-8")  # noqa: SIM115
        self._relays: dict[str, LineRelay] = {}

    def output(self, replica: str, data: bytes) -> None:
        if replica not in self._relays:
            self._relays[replica] = LineRelay(f"{replica} | ", redraw=False)
        self._write(self._relays[replica].feed(data))

    def say(self, message: str) -> None:
        self._write(f"torchstep: {message}\n")

    def _write(self, text: str) -> None:
        self._file.write(text)
        self._file.flush()  # If the pod is deleted, Argo's executor uploads what is there.
