"""Finds the replicas' host names where a manifest has them written out."""

import re
from collections.abc import Callable

# After one slash a name is a folder; after two, or as a shell's `:-` default, it is a host.
_START = r"(?:(?<![\w./-])|(?<=//)|(?<=:-))"
_ROLE = r"-(?:master|worker)-"


def renamer(old: str, new: str) -> Callable[[str], str]:
    """A function that makes addresses such as `old-master-0` follow the job's new name."""
    # The index may be computed, as in `NAME-worker-$i` or `NAME-worker-{rank}`.
    pattern = re.compile(rf"{_START}{re.escape(old)}(?={_ROLE}(?:\d+(?![\w-])|[${{%]))")
    return lambda text: pattern.sub(new, text)


def redirector(job_name: str, namespace: str | None, host: str) -> Callable[[str], str]:
    """A function that turns every replica's address, short or in full, into `host`."""
    index = r"\d+|\$\w+|\$\{\w+\}"
    own_namespace = re.escape(namespace or "default")
    domain = rf"\.[\w.${{}}-]{{1,130}}?\.svc(?:\.cluster\.local)?|\.{own_namespace}"
    pattern = re.compile(
        rf"{_START}{re.escape(job_name)}{_ROLE}(?:{index})(?:{domain})?(?![\w-]|\.\w)"
    )
    return lambda text: pattern.sub(host, text)
