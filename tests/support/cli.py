import json
import os
import subprocess
import sys
import threading


class Cli:
    """Calls torchstep with a kubeconfig."""

    def __init__(self, kubeconfig):
        self.env, self.started = {**os.environ, "KUBECONFIG": str(kubeconfig)}, []

    def start(self, *words, given=None):
        pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
        command = [sys.executable, "-m", "torchstep", *words]
        self.started.append(process := subprocess.Popen(command, env=self.env, text=True, **pipes))
        # A test that reads a line which never comes then fails, and does not hang.
        watchdog = threading.Timer(60, process.kill)
        watchdog.daemon = True
        watchdog.start()
        process.stdin.write(json.dumps(given) if given else "")
        process.stdin.close()
        process.stdin = None
        return process

    def finish(self, process, status=0):
        self.out, self.err = process.communicate(timeout=60)
        assert process.returncode == status, (self.out, self.err)
        assert "Traceback" not in self.err
        return self

    def __call__(self, *words, given=None, status=0):
        return self.finish(self.start(*words, given=given), status)
