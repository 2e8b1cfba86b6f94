"""A real S3 server, SeaweedFS, as a namespace's default artifact repository."""

import io
import json
import os
import subprocess
import tarfile

IMAGE = os.environ.get("TORCHSTEP_E2E_S3_IMAGE", "chrislusf/seaweedfs:4.18")
BUCKET = "artifacts"
KEYS = {"accessKey": "test-user", "secretKey": "test-password"}


class Store:
    def __init__(self, space):
        self.space = space
        self.address = {
            "endpoint": f"s3.{space.name}.svc:8333",
            "bucket": BUCKET,
            "insecure": True,
            **{f"{key}Secret": {"name": "s3", "key": key} for key in KEYS},
        }

    def deployed(self):
        identity = {"name": "test", "credentials": [KEYS], "actions": ["Admin", "Read", "Write"]}
        settings = {"s3.json": json.dumps({"identities": [identity]})}
        words = "server -dir=/data -ip=127.0.0.1 -ip.bind=0.0.0.0 -volume.max=100 -s3"
        container = {
            "name": "s3",
            "image": IMAGE,
            "command": [
                "weed",
                *words.split(),
                "-master.telemetry=false",
                "-s3.config=/s3/s3.json",
            ],
            "readinessProbe": {"tcpSocket": {"port": 8333}, "periodSeconds": 1},
            "volumeMounts": [{"name": name, "mountPath": f"/{name}"} for name in ("data", "s3")],
        }
        volumes = [{"name": "data", "emptyDir": {}}, {"name": "s3", "secret": {"secretName": "s3"}}]
        spec = {"containers": [container], "volumes": volumes, "terminationGracePeriodSeconds": 1}
        spec["enableServiceLinks"] = False  # SeaweedFS would read S3_PORT as a setting.
        repository = {"s3": {**self.address, "createBucketIfNotPresent": {}}}
        default = {"workflows.argoproj.io/default-artifact-repository": "default"}
        ports = [{"name": "s3", "port": 8333}, {"name": "files", "port": 8888}]
        for kind, metadata, fields in (
            ("Secret", {"name": "s3"}, {"stringData": KEYS | settings}),
            (
                "Pod",
                {"name": "s3", "labels": {"app": "s3"}},
                {"spec": spec | self.space.steady_node},
            ),
            ("Service", {"name": "s3"}, {"spec": {"selector": {"app": "s3"}, "ports": ports}}),
            (
                "ConfigMap",
                {"name": "artifact-repositories", "annotations": default},
                {"data": {"default": json.dumps(repository)}},
            ),
        ):
            self.space.apply({"apiVersion": "v1", "kind": kind, "metadata": metadata, **fields})
        tasks = "--resource=workflowartifactgctasks,workflowartifactgctasks/status"
        account = f"--serviceaccount={self.space.name}:default"
        self.space.kubectl("create", "role", "artifact-gc", "--verb=list,watch,patch", tasks)
        self.space.kubectl("create", "rolebinding", "artifact-gc", "--role=artifact-gc", account)
        self.space.kubectl("wait", "pod/s3", "--for=condition=Ready", "--timeout=120s")
        return self

    def read(self, artifact):
        """An artifact's bytes, or None if the store does not have it."""
        proxy = f"/api/v1/namespaces/{self.space.name}/pods/s3:8888/proxy"
        path = f"{proxy}/buckets/{BUCKET}/{artifact['s3']['key']}"
        done = subprocess.run(["kubectl", "get", "--raw", path], capture_output=True)
        assert not done.returncode or b"NotFound" in done.stderr, done.stderr
        return None if done.returncode else done.stdout

    def unpacked(self, artifact):
        """The text of each file in an artifact, by its path there."""
        with tarfile.open(fileobj=io.BytesIO(self.read(artifact))) as archive:
            files = (each for each in archive if each.isfile())
            return {each.name: archive.extractfile(each).read().decode() for each in files}
