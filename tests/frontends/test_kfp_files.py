"""What crosses between a task's pod and its replicas."""

import io
import json
import shutil
import socket

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from tests.support.kfp import artifacts
from torchstep.kfp.executor_input import ExecutorInput
from torchstep.kfp.file_server import serving
from torchstep.supervisor.files import receive_files, receive_message, send_files, send_message

names = st.text('aé "\n', min_size=1, max_size=4)


def task(inputs=None, output_file="/tmp/out.json", **outputs):
    given = {"artifacts": artifacts(**inputs or {})}
    wanted = {"artifacts": artifacts(**outputs), "outputFile": str(output_file)}
    return ExecutorInput(json.dumps({"inputs": given, "outputs": wanted}))


@settings(max_examples=30, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(files=st.dictionaries(names, st.binary()), cut=st.integers(1, 300))
def test_a_folder_arrives_whole_or_with_an_error(files, cut, tmp_path):
    root, sent = tmp_path / "model", io.BytesIO()
    (root / "deep").mkdir(parents=True)
    for name, data in files.items():
        (root / "deep" / name).write_bytes(data)
    send_files(sent, str(root))
    shutil.rmtree(root)
    receive_files(io.BytesIO(sent.getvalue()), str(root))
    assert {file.name: file.read_bytes() for file in (root / "deep").iterdir()} == files
    with pytest.raises(ConnectionError):
        receive_files(io.BytesIO(sent.getvalue()[:-cut]), str(root))
    shutil.rmtree(root)


@pytest.mark.parametrize("part", ["../model-2", "a/../../model-2", "/model-2"])
def test_only_what_was_asked_for_is_taken(part, tmp_path):
    send_message(sent := io.BytesIO(), {"part": part})
    with pytest.raises(ValueError, match="not asked for"):
        receive_files(io.BytesIO(sent.getvalue()), str(tmp_path / "model"))


def test_the_file_server_answers_its_token_alone():
    with serving(task({"data": "gs://bucket/data"}), "127.0.0.1") as file_server:
        host, port, token = file_server.split()

        def fetch(token):
            link = socket.create_connection((host, int(port)), 20)
            with link, link.makefile("rwb") as stream:
                send_message(stream, {"token": token, "action": "fetch"})
                return receive_message(stream)

        assert fetch(token)["inputs"] == ["/gcs/bucket/data"]
        with pytest.raises(ConnectionError):
            fetch("another task's")


def test_the_output_file_may_name_further_files(tmp_path):
    made = task(output_file=tmp_path / "out.json", model="s3://bucket/run/model")
    assert made.output_paths()[1:] == ["/s3/bucket/run/model"]
    chosen = {"artifacts": artifacts(model="minio://bucket/best")}
    (tmp_path / "out.json").write_text(json.dumps(chosen))
    assert made.output_paths()[1:] == ["/s3/bucket/run/model", "/minio/bucket/best"]
