"""Stalls and restarts in place, in pods."""

import json
import re

import pytest

from tests.support import hanging

SAVED = {"volumeMounts": [{"name": "saved", "mountPath": "/saved"}]}
EMPTY_DIR = {"volumes": [{"name": "saved", "emptyDir": {}}]}
IN_PLACE = {"restart": "in-place"}


@pytest.mark.parametrize("launcher", ["python", "torchrun"])
@pytest.mark.parametrize("how", hanging.FINDINGS)
def test_the_rank_that_hangs_is_named(launcher, how, ours):
    env = [{"name": "HANG", "value": how}, {"name": "SCRIPT", "value": hanging.SCRIPT}]
    script = f'echo "$SCRIPT" > /tmp/train.py; {hanging.launch(launcher, "/tmp")}'
    options = {"workers": 1, "spec": {"nprocPerNode": "2"}} if launcher == "torchrun" else {}
    job = ours.job(
        script, container={"env": env}, policy="Never", settings={"stall-timeout": "3s"}, **options
    )
    summary = ours.torchstep("submit", "-", given=job, status=1).stderr
    assert re.search(
        rf"ranks {hanging.WAITERS}; rank 1 on \w+-0 {hanging.FINDINGS[how]}", summary
    ), summary
    ours.until(lambda: not ours.running())


def test_a_stall_is_reported_without_a_supervisor_and_a_printing_job_is_left_alone(ours):
    settings = {"stall-timeout": "3s"}
    silent = {"command": None, "args": ["sleep", "600"]}
    ours.apply(ours.job("", "silent", container=silent, settings=settings, backoffLimit=0))
    ours.apply(
        ours.job(
            "for n in 1 2 3 4 5 6 7 8; do printf .; sleep 1; done",
            "chatty",
            settings=settings,
            policy="Never",
        )
    )
    assert "No Python stacks could be had" in ours.ending("silent")["message"]
    assert ours.ending("chatty")["type"] == "Succeeded"


def test_the_demo_resumes_from_its_empty_dir_after_crashes_and_the_operators_restart(ours):
    job = ours.demo_job()
    job["metadata"]["name"], job["spec"]["runPolicy"] = "resumed", {"backoffLimit": 2}
    for role in job["spec"]["pytorchReplicaSpecs"].values():
        pod = role["template"]["spec"]
        pod["volumes"] += EMPTY_DIR["volumes"]
        pod["containers"][0]["volumeMounts"] += SAVED["volumeMounts"]
        pod["containers"][0]["command"][2:] = ["--epochs=100", "--checkpoint=/saved/model.pt"]
    ours.apply(job)

    def crash_after(pattern):
        ours.until(lambda: re.search(pattern, ours.kubectl("logs", "resumed-master-0"), re.DOTALL))
        kill = "kill -9 $(cut -d' ' -f1 /proc/1/task/*/children)"
        ours.kubectl("exec", "resumed-worker-1", "--", "sh", "-c", kill)

    ours.until(lambda: len(ours.running()) == 3)
    uids = ours.running()
    crash_after("epoch 5/")
    ours.until(lambda: "attempt 1" in ours.kubectl("logs", "resumed-master-0"))
    ours.kubectl("delete", "pods", "-l", "app.kubernetes.io/name=torchstep-operator")
    crash_after("resumes.*loss")
    assert ours.ending("resumed")["type"] == "Succeeded"
    epochs = [
        int(n)
        for n in re.findall(r"resumes after epoch (\d+)", ours.kubectl("logs", "resumed-master-0"))
    ]
    assert len(epochs) == 2 and 4 <= epochs[0] < epochs[1]
    pods = ours.pods("training.kubeflow.org/job-name=resumed").values()
    assert {pod["metadata"]["uid"] for pod in pods} == uids
    assert (
        json.loads(ours.torchstep("status", "resumed", "-o", "json").stdout)["results"]["accuracy"]
        > 0.9
    )


def test_limits_and_exit_codes_are_as_before_and_attempts_never_meet(ours):
    # The Master is slow to die, and leaves a daemon behind.
    script = """test "$(cat /proc/[0-9]*/comm | grep -c tail)" = 0 || exit 99
    setsid tail -f /dev/null & echo "start $(date +%s.%N)"
    trap 'sleep 1; echo "end $(date +%s.%N)"; exit 0' TERM
    sleep $((RANK ? 3 : 600)) & wait $!; exit 5"""
    job = ours.job(
        script,
        workers=1,
        settings=IN_PLACE,
        backoffLimit=1,
        pod={"terminationGracePeriodSeconds": 9},
    )
    done = ours.torchstep("submit", "-", given=job, status=1)
    summary = r"worker-0 failed first: it exited with code 5\. It ran on .* Its backoffLimit of 1"
    assert re.search(summary, done.stderr)
    times = sorted(
        (float(at), what) for what, at in re.findall(r"\| (start|end) ([\d.]+)", done.stdout)
    )
    assert [what for _, what in times][:5] == ["start", "start", "end", "start", "start"]
    ours.until(lambda: not ours.running())


def test_only_a_lost_pod_is_replaced_and_a_dead_container_keeps_its_pod(ours):
    script = (
        "trap 'exit 1' TERM; echo run >> /saved/runs; until test -e /saved/go; do sleep 0.2; done"
    )
    ours.apply(ours.job(script, "kept", container=SAVED, pod=EMPTY_DIR, settings=IN_PLACE))

    def runs(pod):
        return ours.kubectl("exec", f"kept-{pod}", "--", "cat", "/saved/runs").count("run")

    ours.until(
        lambda: (
            len(ours.running()) == 3
            and ours.get("pytorchjob", "kept")["status"]["conditions"][-1]["type"] == "Running"
        )
    )
    uids = ours.running()
    ours.kubectl("delete", "pod", "kept-worker-1")
    ours.until(lambda: [runs(pod) for pod in ("master-0", "worker-0", "worker-1")] == [2, 2, 1])
    assert len(ours.running() & uids) == 2
    ours.kubectl("exec", "kept-worker-0", "--", "sh", "-c", "kill -TERM 1")
    ours.until(lambda: [runs(pod) for pod in ("master-0", "worker-0", "worker-1")] == [3, 3, 2])

    stranger = (
        "import urllib.request as u; u.urlopen('http://127.0.0.1:23457/order?do=stop&attempt=2')"
    )
    answer = ours.kubectl(
        "exec", "kept-master-0", "--", "sh", "-c", f'python -c "{stranger}" 2>&1 || true'
    )
    assert "HTTP Error 403" in answer
    for pod in ("worker-0", "master-0", "worker-1"):
        ours.kubectl("exec", f"kept-{pod}", "--", "touch", "/saved/go")
    assert ours.ending("kept")["type"] == "Succeeded"
