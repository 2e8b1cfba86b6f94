"""The operator and real supervisors, which run as local processes in place of containers."""

import contextlib
import signal
import sys

import psutil
import pytest

from tests.support.containers import Container
from tests.support.jobs import job, manifest
from tests.support.operator import LiveJob, Operator, install_operator
from tests.support.proxy import Proxy
from tests.support.waiting import consistently, eventually, free_port
from torchstep.job.pods import pod_manifest
from torchstep.operator.supervisors import Supervisors

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="pods run on Linux")

SCRIPT = """echo >> runs; trap 'echo usr1 > got' USR1; sleep 600 & echo $! > child
until test -e exit; do sleep 0.02; done; code=$(cat exit); rm exit; exit $code"""
MASTER, WORKER = "fit-master-0", "fit-worker-0"


class Gang:
    def __init__(self, api, kubelet, proxy, operator, **options):
        self.api, self.kubelet, self.operator, self.containers = api, kubelet, operator, {}
        settings = {"restart": "in-place", **options.pop("settings", {})}
        container = {"command": ["sh", "-c", SCRIPT]}
        self.job = LiveJob(
            api, manifest(workers=1, container=container, settings=settings, **options)
        )
        for name in self.job.has_pods(2):
            self.containers[name] = Container(api.get(f"pods/{name}"), {}, proxy.plane.folder)
            proxy.pod_ports[name] = self.containers[name].port
        self.runs(1, 1)

    def start(self):
        self.kubelet.run(MASTER, WORKER)
        self.job.reaches("Running", timeout=30)
        return self

    def exit(self, name, code):
        folder = self.containers[name].folder
        (folder / "code").write_text(str(code))
        (folder / "code").replace(folder / "exit")

    def runs(self, *expected):
        def counts():
            files = (each.folder / "runs" for each in self.containers.values())
            return tuple(len(file.read_text()) if file.exists() else 0 for file in files)

        eventually(lambda: counts() == expected)


@pytest.fixture
def gang(control_plane, api, kubelet):
    with contextlib.ExitStack() as stack:
        proxy = stack.enter_context(Proxy(control_plane))
        operator = Operator(install_operator(control_plane, api, url=proxy.url), api).start()
        stack.callback(operator.kill)

        def create(**options):
            gang = Gang(api, kubelet, proxy, operator, **options)
            for container in gang.containers.values():
                stack.callback(container.stop)
            gang.proxy = proxy
            return gang

        yield create
    assert "Traceback" not in operator.log


def test_an_edited_annotation_does_not_strand_the_supervisors(gang, api):
    running = gang().start()
    api.patch("pytorchjobs/fit", {"metadata": {"annotations": {"torchstep/restart": "inplace"}}})
    uids = running.job.uids()
    running.exit(WORKER, 1)
    running.runs(2, 2)
    assert running.job.uids() == uids


def test_a_pod_has_its_attempts_label_before_that_attempt_runs(gang, api):
    running = gang().start()
    running.proxy.fault = lambda method, path: (
        503 if (method, "/pods/" in path) == ("PATCH", True) else None
    )
    running.exit(WORKER, 1)
    running.job.reaches("Restarting")
    consistently(lambda: running.runs(1, 1) is None, 2)
    running.proxy.fault = None
    running.runs(2, 2)
    running.job.has_pods(2, attempt=1)


def test_a_failure_just_after_the_masters_success_restarts_nothing(gang, kubelet):
    running = gang().start()
    running.exit(MASTER, 0)
    assert running.containers[MASTER].process.wait(20) == 0
    running.exit(WORKER, 3)
    consistently(lambda: "Restarting" not in running.job.conditions)
    kubelet.exit(MASTER, 0)
    running.job.reaches("Failed", "exited with code 3. fit-master-0 had already finished")


def test_with_one_supervisor_out_of_reach_the_others_restart_alone_and_are_counted(gang):
    running = gang(backoffLimit=1)
    running.proxy.pod_ports[WORKER] = free_port()
    running.start().exit(MASTER, 1)
    running.runs(2, 1)
    running.exit(MASTER, 1)
    running.job.reaches("Failed", "backoff limit")


def test_a_new_operator_gets_its_key_in_before_it_judges_a_stall(gang, api):
    running = gang(settings={"restart": "gang", "stall-timeout": "4s"}).start()
    container = running.containers[MASTER]
    old = [pod["metadata"]["annotations"] for pod in api.list("pods")]
    running.operator.restart()
    eventually(lambda: all(p["metadata"]["annotations"] not in old for p in api.list("pods")))
    for name, each in running.containers.items():
        each.project(api.get(f"pods/{name}"))
    assert container.process.wait(30) == 137


def test_signals_reach_the_command_and_not_its_children(gang):
    container = gang().containers[MASTER]
    child = eventually(lambda: (file := container.folder / "child").exists() and file.read_text())
    container.process.send_signal(signal.SIGUSR1)
    eventually((container.folder / "got").exists)
    assert psutil.Process(int(child)).status() == psutil.STATUS_SLEEPING


def test_other_jobs_get_exactly_the_plain_pod():
    plain = job(container={"command": ["python", "train.py"]})
    plain.metadata["uid"] = "uid"
    pod = pod_manifest(plain, plain.lead, 0)
    assert Supervisors(None, None).install(plain, plain.lead, pod) is pod
