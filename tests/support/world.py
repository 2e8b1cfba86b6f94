"""Carries out the lifecycle's decisions on imaginary replicas, with a clock that the test moves."""

import itertools

from torchstep.job.diagnosis.replica import Exit, Replica
from torchstep.job.lifecycle.decision import decide
from torchstep.job.lifecycle.history import History
from torchstep.job.lifecycle.storage import read_history, write_history


class World:
    """Replicas wait until `run`, and those that are removed linger until `clear`."""

    def __init__(self, job):
        self.job, self.now, self.history = job, 1000.0, History()
        self.replicas, self.obstacle, self.starts = {}, None, []
        self._uids = map(str, itertools.count())
        self.look()

    def look(self):
        # Through JSON, as the operator's restart would take it.
        history = read_history(write_history(self.history))
        assert history == self.history
        replicas = list(self.replicas.values())
        self.decision = decide(self.job, replicas, history, self.now, obstacle=self.obstacle)
        self.history = self.decision.history
        for slot in () if self.obstacle else self.decision.start:
            assert slot.name not in self.replicas
            self.starts.append(slot.name)
            self.replicas[slot.name] = Replica(
                slot.name,
                next(self._uids),
                self.history.attempt,
                self.now,
                restarts_container=self.job.restarts_container(slot.role),
                node=f"node-of-{slot.name}",
                job_size=len(self.job.slots),
            )
        for replica in self.decision.remove:
            self._set(replica.name, leaving=True)
        for replica in self.decision.stop:
            self._set(replica.name, stopped=True)
        for replica in self.decision.rerun:
            self._set(replica.name, running_since=self.now)
        return self

    def _set(self, name, **changes):
        self.replicas[name] = self.replicas[name]._replace(**changes)

    def change(self, name, **changes):
        self._set(name, **changes)
        return self.look()

    def run(self, *names):
        for name in names or [
            n for n, r in self.replicas.items() if not r.started and not r.leaving
        ]:
            self._set(name, running_since=self.now, wait=None)
        return self.look()

    def exit(self, name, code, message="", *, look=True, **more):
        replica = self.replicas[name]
        told = bool(replica.loss or replica.stopped)
        exit = Exit(code, replica.running_since, self.now, message, interrupted=told, **more)
        alive = replica.restarts_container and bool(code) and not told
        failures = replica.failures + bool(code)
        self._set(name, running_since=None, exit=exit, alive=alive, failures=failures)
        return self.look() if look else self

    def vanish(self, name):
        del self.replicas[name]
        return self.look()

    def clear(self):
        self.replicas = {name: r for name, r in self.replicas.items() if not r.leaving}
        return self.look()

    def after(self, seconds):
        """Let time pass, looking only when the lifecycle asked to."""
        end = self.now + seconds
        while self.decision.wake_at is not None and self.decision.wake_at <= end:
            assert self.decision.wake_at > self.now
            self.now = self.decision.wake_at
            self.look()
        self.now = end
        return self

    def crash(self, name, code=1):
        """One failure, and whatever restart follows it."""
        return self.exit(name, code).after(2).clear().run()

    @property
    def ending(self):
        return self.history.verdict and self.history.verdict.ending
