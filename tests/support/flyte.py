"""Calls `pyflyte serve connector` over gRPC, as Flyte's backend does."""

import os
import subprocess
import sys
from collections import OrderedDict
from pathlib import Path

import grpc
from flyteidl.admin import agent_pb2
from flyteidl.core.execution_pb2 import TaskExecution
from flyteidl.service.agent_pb2_grpc import AsyncAgentServiceStub
from flytekit.configuration import ImageConfig, SerializationSettings
from flytekit.tools.translator import get_serializable

from tests.support.waiting import eventually, free_port

PYFLYTE = Path(sys.executable).with_name("pyflyte")
CALL_LIMIT = 10


def registered(task, image="example.com/train:1", inputs="/in/inputs.pb", outputs="/tmp/out"):
    """A task's template, with the paths that the backend fills in."""
    settings = SerializationSettings(ImageConfig.auto(img_name=image), "vision", "dev", "v1")
    template = get_serializable(OrderedDict(), settings, task).template.to_flyte_idl()
    places = {"{{.input}}": inputs, "{{.outputPrefix}}": outputs, "{{.prevCheckpointPrefix}}": ""}
    args = template.container.args
    filled = [places.get(word, f"{outputs}-raw" if "{{." in word else word) for word in args]
    if filled:
        args[:] = filled
    return template


def execution(namespace, attempt=0, **fields):
    run = {"node_id": "n0", "execution_id": {"project": "vision", "domain": "dev", "name": "run"}}
    identity = {"node_execution_id": run, "retry_attempt": attempt}
    return agent_pb2.TaskExecutionMetadata(
        task_execution_id=identity, namespace=namespace, **fields
    )


class Connector:
    def __init__(self, kubeconfig):
        self.kubeconfig, self.port = kubeconfig, free_port()

    def __enter__(self):
        ports = ["--port", str(self.port), "--prometheus_port", str(free_port())]
        env = {**os.environ, "KUBECONFIG": str(self.kubeconfig)}
        self.process = subprocess.Popen([PYFLYTE, "serve", "connector", *ports], env=env)
        options = [("grpc.enable_http_proxy", 0), ("grpc.max_reconnect_backoff_ms", 200)]
        self.channel = grpc.insecure_channel(f"127.0.0.1:{self.port}", options)
        self.stub = AsyncAgentServiceStub(self.channel)
        try:
            grpc.channel_ready_future(self.channel).result(90)
        except BaseException:
            self.__exit__()
            raise
        return self

    def __exit__(self, *_):
        self.channel.close()
        self.process.kill()
        self.process.wait()

    def create(self, template, namespace, attempt=0, node="n0"):
        request = agent_pb2.CreateTaskRequest(
            template=template,
            output_prefix=f"s3://bucket/{namespace}/{node}/data/{attempt}",
            task_execution_metadata=execution(namespace, attempt),
        )
        meta = self.stub.CreateTask(request, timeout=CALL_LIMIT).resource_meta
        category = {"name": template.type, "version": template.task_type_version}
        return {"task_category": category, "resource_meta": meta}

    def get(self, task):
        resource = self.stub.GetTask(agent_pb2.GetTaskRequest(**task), timeout=CALL_LIMIT).resource
        return TaskExecution.Phase.Name(resource.phase), resource.message

    def delete(self, task):
        self.stub.DeleteTask(agent_pb2.DeleteTaskRequest(**task), timeout=CALL_LIMIT)

    def reaches(self, task, phase, words="", timeout=20):
        def check():
            seen = self.get(task)
            assert seen[0] == phase and words in seen[1], seen
            return seen[1]

        return eventually(check, timeout, pause=0.2)
