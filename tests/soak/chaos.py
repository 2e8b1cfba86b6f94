"""The faults that a soak injects, in a seeded order."""

import signal
import time
from collections import Counter

from tests.support.operator import Operator
from torchstep.install.argo import NAME as PLUGIN
from torchstep.install.operator import NAME as OPERATOR

RESTARTS = ("kill_plugin", "kill_operator", "hand_over")
FAULTS = (
    *RESTARTS,
    "restart_api_server",
    "cut_watches",
    "expire_watches",
    "throttle_and_fail",
    "lose_answers",
    "rotate_tokens",
)


class Chaos:
    def __init__(self, plane, api, proxy, random):
        self.plane, self.api, self.proxy, self.random = plane, api, proxy, random
        self.counts, self.plugin, self.workflow = Counter(), None, None
        self.spared = ()
        """Faults that are left out for now."""
        self._anchor, self._queue = None, []
        self.rotate_tokens()
        self.operator = Operator(self.kubeconfigs[OPERATOR], api).start()

    def strike(self):
        """Every fault comes once before any comes again."""
        self._queue = self._queue or self.random.sample(FAULTS, len(FAULTS))
        self.check_health()
        if (fault := self._queue.pop()) not in self.spared:
            getattr(self, fault)()
            self.counts[fault] += 1

    def check_health(self):
        for server in (self.plugin, self.operator):
            log = server.log
            assert server.process.poll() is None and "Traceback" not in log, log[-5000:]

    def kill_plugin(self):
        self.plugin.kill()
        self.plugin.start("--workflow", self.workflow)

    def kill_operator(self):
        self.operator.restart()

    def hand_over(self):
        old, self.operator = self.operator, Operator(self.operator.kubeconfig, self.api).start()
        time.sleep(1)
        old.process.send_signal(signal.SIGTERM)
        old.process.wait(30)

    def restart_api_server(self):
        self.plane.kill("kube-apiserver")
        self.plane.start_api_server()

    def cut_watches(self):
        self.proxy.cut_watches()

    def expire_watches(self):
        self._spoil(lambda method: "expire", cut=True)

    def throttle_and_fail(self):
        self._spoil(lambda method: self.random.choice([429, 500, 503, "cut", None, None, None]))

    def lose_answers(self):
        self._spoil(lambda method: self.random.choice(["lose", None]) if method != "GET" else None)

    def rotate_tokens(self):
        """Tokens are bound to a Secret, and die with it."""
        old = self._anchor
        body = {"apiVersion": "v1", "kind": "Secret", "metadata": {"generateName": "anchor-"}}
        self._anchor = self.api.create(body)["metadata"]["name"]
        bound = {"boundObjectRef": {"apiVersion": "v1", "kind": "Secret", "name": self._anchor}}
        self.kubeconfigs = {
            account: self.plane.write_kubeconfig(
                account, self.api.token_of(account, **bound), self.proxy.url, self.api.namespace
            )
            for account in (PLUGIN, OPERATOR)
        }
        if old:
            self.api.delete(f"secrets/{old}")

    def _spoil(self, choose, cut=False):
        self.proxy.fault = lambda method, path: choose(method)
        if cut:
            self.proxy.cut_watches()
        time.sleep(2)
        self.proxy.fault = None
