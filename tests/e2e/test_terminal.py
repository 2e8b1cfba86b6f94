"""`submit`, `logs`, `status` and the Python API, under whichever operator runs."""

import json
import signal
import subprocess
import sys

import pytest

import torchstep
from tests.e2e.cluster import kubeflow_runs

SCRATCH = {
    "pod": {"volumes": [{"name": "scratch", "emptyDir": {}}]},
    "container": {"volumeMounts": [{"name": "scratch", "mountPath": "/scratch"}]},
}


def lines_of(replica, output):
    return [line.partition(" | ")[2] for line in output.splitlines() if line.startswith(replica)]


def test_every_line_arrives_once_across_restarts_in_a_pod(cluster):
    script = """run=$(ls /scratch | wc -l); touch /scratch/$run
    seq -f "$run %g" 20000; head -c 100000 /dev/zero | tr '\\0' x; echo; sleep 2
    test $run = 2 && echo '{"runs": 3}' > $TORCHSTEP_OUTPUTS"""
    done = cluster.torchstep("submit", "-", given=cluster.job(script, workers=None, **SCRATCH))
    one_run = [*range(1, 20001)]
    expected = [
        line for run in range(3) for line in (*(f"{run} {n}" for n in one_run), "x" * 100000)
    ]
    assert lines_of("master-0", done.stdout) == expected
    assert done.stdout.splitlines()[-1] == '{"runs": 3}'


def test_every_attempt_of_a_gang_is_shown_and_the_cause_is_named(ours):
    script = 'echo start; test $RANK = 1 && sleep 4 && echo "KeyError: 3" && exit 3; sleep 600'
    job = ours.job(script, workers=1, backoffLimit=1)
    done = ours.torchstep("submit", "-", given=job, status=1)
    assert lines_of("master-0", done.stdout) == ["start"] * 2
    assert lines_of("worker-0", done.stdout) == ["start", "KeyError: 3"] * 2
    assert "worker-0 failed first: it exited with code 3" in done.stderr.rpartition("torchstep:")[2]
    ours.until(lambda: not ours.running())


def test_ctrl_c_stops_the_job(cluster):
    command = [sys.executable, "-m", "torchstep", "submit", "-n", cluster.name, "-"]
    with subprocess.Popen(
        command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True
    ) as submit:
        json.dump(cluster.job("echo up; sleep 600", workers=None), submit.stdin)
        submit.stdin.close()
        assert submit.stdout.readline() == "master-0 | up\n"
        submit.send_signal(signal.SIGINT)
        assert submit.wait(30) == 130
    cluster.until(lambda: not cluster.running())


def test_detach_then_follow(cluster):
    job = cluster.job("for n in 1 2 3; do echo $n; sleep 1; done", workers=None)
    name = cluster.torchstep("submit", "--detach", "-", given=job).stdout.strip()
    assert lines_of("master-0", cluster.torchstep("logs", "-f", name).stdout) == ["1", "2", "3"]
    assert "master-0  Succeeded" in cluster.torchstep("status", name).stdout


@pytest.mark.parametrize(
    ("container", "words"),
    [
        ({"image": "registry.invalid/absent:1"}, "registry.invalid/absent:1"),
        ({"resources": {"limits": {"example.com/gpu": 1}}}, "Insufficient example.com/gpu"),
        ({"volumeMounts": [{"name": "keys", "mountPath": "/keys"}]}, 'secret "absent" not found'),
    ],
)
def test_waiting_has_its_reason(container, words, cluster):
    pod = {"volumes": [{"name": "keys", "secret": {"secretName": "absent"}}]}
    job = cluster.job(
        "true", workers=None, container=container, pod=pod, settings={"start-timeout": "6s"}
    )
    *progress, summary = cluster.torchstep("submit", "-", given=job, status=1).stderr.splitlines()
    assert words in summary and words in "".join(progress)


def test_the_python_api_and_shared_memory(cluster):
    script = """df -k /dev/shm | awk 'END {print "{\\"kb\\": " $2 "}"}' > $TORCHSTEP_OUTPUTS"""
    outcome = torchstep.submit(cluster.job(script, workers=None), namespace=cluster.name)
    assert outcome.succeeded and outcome.results["kb"] > 64 * 1024


def test_results_that_the_kubelet_cuts_off_are_an_error(cluster):
    script = """{ yes '' | head -c 5000; echo '{"a": 1}'; } > $TORCHSTEP_OUTPUTS"""
    done = cluster.torchstep("submit", "-", given=cluster.job(script, workers=None), status=1)
    assert "cut off" in done.stderr


@pytest.mark.parametrize("code", [0, 3])
def test_a_tfjob_under_kubeflows_operator(code, cluster):
    if not kubeflow_runs(cluster):
        pytest.skip("only Kubeflow's operator runs TFJobs")

    def role(script):
        main = {"name": "tensorflow"}
        return cluster.job(script, policy="Never", container=main)["spec"]["pytorchReplicaSpecs"][
            "Master"
        ]

    work = f"""sleep 3; echo "$TF_CONFIG"; echo '{{"a": 1}}' > $TORCHSTEP_OUTPUTS; exit {code}"""
    spec = {"tfReplicaSpecs": {"Worker": role(work), "PS": role("sleep 3600")}}
    job = {
        "apiVersion": "kubeflow.org/v1",
        "kind": "TFJob",
        "metadata": {"name": "tf"},
        "spec": spec,
    }
    done = cluster.torchstep("submit", "-", given=job, status=int(bool(code)))
    assert '"ps"' in lines_of("worker-0", done.stdout)[0]
    assert "worker-0 failed first" in done.stderr if code else done.stdout.endswith('{"a": 1}\n')
    name = done.stderr.partition("/")[2].partition(".")[0]
    assert lines_of("worker-0", cluster.torchstep("logs", name).stdout) == lines_of(
        "worker-0", done.stdout
    )
    cluster.until(lambda: not cluster.running())
