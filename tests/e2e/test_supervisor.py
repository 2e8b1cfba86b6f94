"""A supervised container beside a plain one, on a real kubelet."""

import json
import os
import re
import secrets
import subprocess
import sys

import pytest

from tests.support.waiting import consistently

BUSYBOX = os.environ.get("TORCHSTEP_E2E_BUSYBOX", "busybox:1.37")
"""An image with a shell and no Python."""
LOCK = "supervisor.torchstep/lock"


def single(space, name, command, settings=None, **container):
    container = {"command": command, **container}
    return space.job("", name, workers=None, policy="Never", container=container, settings=settings)


def ended(space, name):
    def check():
        status = space.get("pod", f"{name}-master-0")["status"]
        return status["phase"] in ("Succeeded", "Failed") and status["containerStatuses"][0]

    return space.until(check)["state"]["terminated"]


def log(space, name):
    return space.kubectl("logs", f"{name}-master-0")


LOCKED_DOWN = {"readOnlyRootFilesystem": True, "runAsUser": 1234, "capabilities": {"drop": ["ALL"]}}
ALIKE = {
    "exit code": (["python", "-c", "print('out'); exit(7)"], {}),
    "memory": (
        ["python", "-c", "kept = [b'x' * 2**24 for _ in range(99)]"],
        {"resources": {"limits": {"memory": "100Mi"}}},
    ),
    "read-only": (["sh", "-c", "id -u; touch /x; exit 3"], {"securityContext": LOCKED_DOWN}),
    "terminal": (
        [
            "python",
            "-c",
            "import os; print([*map(os.isatty, range(3))], open('/dev/tty').isatty())",
        ],
        {"tty": True, "stdin": True},
    ),
    "signals": (["bash", "-c", "kill -USR1 1; kill -TERM 1; sleep 1; echo spared"], {}),
    "clean-up": (["bash", "-c", "trap 'kill 0' EXIT; sleep 600 & echo trained"], {}),
    "no input": (["sh", "-c", "cat; echo rank $(RANK)"], {}),
    "no Python": (["sh", "-c", "echo $$$$; exit 4"], {"image": BUSYBOX}),
}


@pytest.mark.parametrize("case", ALIKE)
def test_a_container_ends_as_it_would_without_the_supervisor(case, ours):
    command, container = ALIKE[case]
    names = [f"{side}-{secrets.token_hex(2)}" for side in ("plain", "supervised")]
    ours.apply(single(ours, names[0], command, {"supervise": "false"}, **container))
    ours.apply(single(ours, names[1], command, **container))
    plain, supervised = (
        (end["exitCode"], end["reason"], sorted(log(ours, name).splitlines()))
        for name in names
        for end in [ended(ours, name)]
    )
    assert supervised == plain
    assert plain[1] != "StartError"
    assert ".torchstep" in str(ours.get("pod", f"{names[1]}-master-0")["spec"]["containers"])


def test_standard_input_and_probes_work(ours):
    script = "open('/tmp/up', 'w'); print('got', input())"
    probe = {"exec": {"command": ["test", "-e", "/tmp/up"]}, "periodSeconds": 1}
    ours.apply(single(ours, "typed", ["python", "-c", script], stdin=True, readinessProbe=probe))
    ours.until(lambda: ours.running("training.kubeflow.org/job-name=typed"))
    ours.kubectl("wait", "--for=condition=Ready", "pod/typed-master-0")
    ours.kubectl("attach", "-i", "typed-master-0", given="hello\n")
    assert (ended(ours, "typed")["exitCode"], log(ours, "typed")) == (0, "got hello\n")


def test_a_step_brings_the_supervisor_under_either_operator(cluster):
    job = cluster.job("cat /proc/1/comm; sleep 3", workers=1)
    printed = cluster.torchstep("submit", "-", given=job).stdout
    assert sorted(printed.splitlines()) == ["master-0 | torchstep", "worker-0 | torchstep"]


def test_an_image_that_cannot_start_the_supervisor_gets_plain_pods_for_free(ours):
    script = {"data": {"torchrun": "#!/bin/sh\necho trained\n"}, "metadata": {"name": "launcher"}}
    ours.apply({"apiVersion": "v1", "kind": "ConfigMap", **script})
    mount = {"name": "bin", "mountPath": "/bin/torchrun", "subPath": "torchrun"}
    container = {"image": BUSYBOX, "command": ["torchrun"], "volumeMounts": [mount]}
    pod = {"volumes": [{"name": "bin", "configMap": {"name": "launcher", "defaultMode": 0o755}}]}
    for options in ({"policy": "Never"}, {"backoffLimit": 0, "settings": {"restart": "in-place"}}):
        job = ours.job("", workers=1, container=container, pod=pod, **options)
        assert ours.torchstep("submit", "-", given=job).stdout.count("| trained") == 2


def test_a_new_lock_during_a_slow_start_is_not_charged(ours):
    slow = {"resources": {"limits": {"cpu": "50m"}}}
    settings = {"stall-timeout": "10m"}
    ours.apply(single(ours, "slow", ["python", "-c", "print('started')"], settings, **slow))
    ours.until(lambda: ours.pods("training.kubeflow.org/job-name=slow"))

    def has_ended_after_another_lock():
        ours.kubectl(
            "annotate", "--overwrite", "pod/slow-master-0", f"{LOCK}={secrets.token_hex()}"
        )
        return ours.get("pod", "slow-master-0")["status"]["phase"] in ("Succeeded", "Failed")

    ours.until(has_ended_after_another_lock)
    assert (ours.ending("slow")["type"], log(ours, "slow")) == ("Succeeded", "started\n")


def test_a_bar_shows_and_keeps_a_stall_timeout_that_is_added_later_at_bay(ours):
    script = """import os, time, tqdm
for _ in tqdm.trange(10**4):
    time.sleep(600 if os.path.exists("/tmp/hang") else 0.02)"""
    ours.apply(single(ours, "bar", ["python", "-c", script]))
    ours.until(lambda: log(ours, "bar").count("/10000") >= 3)
    ours.kubectl("annotate", "pytorchjob/bar", "torchstep/stall-timeout=3s")
    consistently(ours.running, 10)
    seconds = re.findall(r"\[00:(\d\d)<", log(ours, "bar"))
    assert len(seconds) <= int(seconds[-1]) + 2
    assert re.search(r"ok +Supervisors: pods/proxy is open.*bar-master-0", doctor(ours))
    ours.kubectl("exec", "bar-master-0", "--", "touch", "/tmp/hang")
    assert "on bar-master-0 is in <module> at <string>:3" in ours.ending("bar")["message"]


def doctor(space):
    command = [sys.executable, "-m", "torchstep", "doctor", "-n", space.name]
    return subprocess.run(command, capture_output=True, text=True, timeout=60).stdout


def test_a_restart_in_place_knows_that_memory_ran_out(ours):
    container = {"command": ALIKE["memory"][0], **ALIKE["memory"][1]}
    options = {"backoffLimit": 1, "settings": {"restart": "in-place"}}
    ours.apply(ours.job("", "hungry", workers=1, container=container, **options))
    assert "ran out of memory" in ours.ending("hungry")["message"]
    report = json.loads(ours.torchstep("status", "hungry", "-o", "json").stdout)
    assert (report["cause"]["reason"], bool(report["cause"]["node"])) == ("OutOfMemory", True)
