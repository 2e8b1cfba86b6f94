"""A real etcd, kube-apiserver and garbage collector on loopback, installed from conda-forge."""

import asyncio
import contextlib
import fcntl
import json
import os
import secrets
import subprocess
from pathlib import Path

import requests
import trustme

from tests.support.api import Api
from tests.support.waiting import eventually, free_port
from torchstep.install.crd import pytorchjob_crd

PACKAGES = ["kubernetes-server 1.34.*", "etcd"]


class Unavailable(Exception):
    """conda-forge has no control plane for this platform."""


def programs():
    cache = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache")
    prefix = cache / "torchstep" / "control-plane-1.34"
    prefix.parent.mkdir(parents=True, exist_ok=True)
    with open(prefix.parent / "lock", "w") as lock:  # Tests run in several processes.
        fcntl.flock(lock, fcntl.LOCK_EX)
        if not (prefix / "installed").exists():
            asyncio.run(_install(prefix))
            (prefix / "installed").touch()
    return prefix / "bin"


async def _install(prefix):
    import rattler

    try:
        records = await rattler.solve(
            ["conda-forge"], PACKAGES, virtual_packages=rattler.VirtualPackage.detect()
        )
    except rattler.exceptions.SolverError as error:
        raise Unavailable(str(error)) from error
    await rattler.install(records, prefix, show_progress=False)


def loose_crd(api_version, kind, subresources):
    """Stands in for another project's CRD, of which we rely on no more than this."""
    schema = {"type": "object", "x-kubernetes-preserve-unknown-fields": True}
    group, name = api_version.split("/")
    version = {"name": name, "served": True, "storage": True, "subresources": subresources}
    plural = f"{kind.lower()}s"
    return {
        "apiVersion": "apiextensions.k8s.io/v1",
        "kind": "CustomResourceDefinition",
        "metadata": {"name": f"{plural}.{group}"},
        "spec": {
            "group": group,
            "scope": "Namespaced",
            "names": {"kind": kind, "plural": plural},
            "versions": [{**version, "schema": {"openAPIV3Schema": schema}}],
        },
    }


class ControlPlane:
    def __init__(self, folder):
        self.folder, self.bin = Path(folder), programs()
        self.port, self.etcd_url = free_port(), f"http://127.0.0.1:{free_port()}"
        self.url, self.token = f"https://127.0.0.1:{self.port}", secrets.token_hex(16)
        self.processes = {}
        authority = trustme.CA()
        server = authority.issue_cert("127.0.0.1")
        authority.cert_pem.write_to_path(self.folder / "ca.crt")
        server.cert_chain_pems[0].write_to_path(self.folder / "server.crt")
        server.private_key_pem.write_to_path(self.folder / "server.key")
        (self.folder / "tokens.csv").write_text(f"{self.token},admin,admin,system:masters\n")
        self.kubeconfig = self.write_kubeconfig("admin", self.token)

    def api(self, namespace=None):
        return Api(self.url, self.folder / "ca.crt", self.token, namespace)

    def write_kubeconfig(self, name, token, url=None, namespace=None):
        cluster = {"server": url or self.url, "certificate-authority": str(self.folder / "ca.crt")}
        context = {"cluster": "test", "user": name, "namespace": namespace}
        config = {
            "apiVersion": "v1",
            "kind": "Config",
            "current-context": "test",
            "clusters": [{"name": "test", "cluster": cluster}],
            "users": [{"name": name, "user": {"token": token}}],
            "contexts": [{"name": "test", "context": context}],
        }
        path = self.folder / f"{name}.kubeconfig"
        path.write_text(json.dumps(config))
        return path

    def start(self):
        self._run(
            "etcd",
            "--data-dir=etcd",
            "--unsafe-no-fsync",
            f"--listen-client-urls={self.etcd_url}",
            f"--advertise-client-urls={self.etcd_url}",
            f"--listen-peer-urls=http://127.0.0.1:{free_port()}",
        )
        self.start_api_server()
        api = self.api()
        for crd in (
            pytorchjob_crd(),
            loose_crd("argoproj.io/v1alpha1", "Workflow", {}),
            loose_crd("argoproj.io/v1alpha1", "WorkflowTaskSet", {"status": {}}),
            loose_crd("argoproj.io/v1alpha1", "WorkflowTaskResult", {}),
        ):
            api.install_crd(crd)
        self._run(
            "kube-controller-manager",
            f"--kubeconfig={self.kubeconfig}",
            "--controllers=garbagecollector,resourcequota",
            "--kube-api-qps=200",
            "--leader-elect=false",
            "--secure-port=0",
        )

    def start_api_server(self):
        self._run(
            "kube-apiserver",
            "--bind-address=127.0.0.1",
            "--advertise-address=127.0.0.1",
            "--endpoint-reconciler-type=none",
            f"--secure-port={self.port}",
            f"--etcd-servers={self.etcd_url}",
            "--tls-cert-file=server.crt",
            "--tls-private-key-file=server.key",
            "--token-auth-file=tokens.csv",
            "--authorization-mode=RBAC",
            "--enable-admission-plugins=OwnerReferencesPermissionEnforcement",
            "--disable-admission-plugins=ServiceAccount",
            "--service-cluster-ip-range=10.96.0.0/16",
            "--service-account-issuer=https://kubernetes.default.svc",
            "--service-account-key-file=server.key",
            "--service-account-signing-key-file=server.key",
        )
        eventually(self._is_ready, timeout=90)

    def kill(self, name):
        process = self.processes.pop(name)
        process.kill()
        process.wait()

    def stop(self):
        for name in list(self.processes):
            self.kill(name)

    def _is_ready(self):
        for name, process in self.processes.items():
            if process.poll() is not None:
                raise RuntimeError((self.folder / f"{name}.log").read_text()[-2000:])
        with contextlib.suppress(requests.ConnectionError):
            return self.api().send("GET", "/readyz").ok
        return False

    def _run(self, name, *arguments):
        with open(self.folder / f"{name}.log", "ab") as log:
            command = [self.bin / name, *arguments]
            self.processes[name] = subprocess.Popen(
                command, cwd=self.folder, stdout=log, stderr=log
            )
