"""Finds the replicas' host names where a manifest has them written out."""

import re
from collections.abc import Callable, Iterable, Mapping

# After one slash a name is a folder; after two, or as a shell's `:-` default, it is a host.
_START = r"(?:(?<![\w./-])|(?<=//)|(?<=:-))"
_NOT_COMPARED = r"""(?<!" = )(?<!" = ["'])(?<!== )(?<!== ["'])(?<!NAME = )"""
"""A shell's test compares the name with `$HOSTNAME`, and does not dial it."""
_ROLE = r"-(?:master|worker)-"


def spell_out_job_name(text: str, job_name: str, variables: Mapping[str, str]) -> str:
    """Turn `$(JOB)-master-0` into an address that can be found, if JOB holds the job's name."""
    pattern = rf"(?<!\$)\$(?:\((\w+)\)|\{{(\w+)\}}|(\w+))(?={_ROLE})"
    return re.sub(
        pattern,
        lambda m: job_name if variables.get(m[m.lastindex or 0]) == job_name else m[0],
        text,
    )


def renamer(
    old: str, new: str, roles: Iterable[str] = ("master", "worker"), domain: str | None = None
) -> Callable[[str], str]:
    """A function that makes addresses such as `old-master-0` follow the job's new name.

    `domain` is the new name of the Service that the replicas share, if they do.
    """
    name, role = re.escape(old), "|".join(re.escape(role.lower()) for role in roles)
    # The index may be computed, as in `NAME-worker-$i` or `NAME-worker-{rank}`.
    index = r"(?:0-(?<=node-0-))?(?:\d+(?![\w-])|[${%][\w{}()]*)"
    pattern = re.compile(rf"{_START}{name}(-(?:{role})-{index})(\.{name}(?![\w-]))?")
    return lambda text: pattern.sub(
        lambda host: new + host[1] + (f".{domain}" if host[2] and domain else host[2] or ""), text
    )


def redirector(job_name: str, namespace: str | None, host: str) -> Callable[[str], str]:
    """A function that turns every replica's address, short or in full, into `host`."""
    index = r"\d+|\$\w+|\$\{\w+\}"
    own_namespace = re.escape(namespace or "default")
    domain = rf"\.[\w.${{}}-]{{1,130}}?\.svc(?:\.cluster\.local)?|\.{own_namespace}"
    pattern = re.compile(
        rf"{_NOT_COMPARED}{_START}{re.escape(job_name)}{_ROLE}(?:{index})(?:{domain})?(?![\w-]|\.\w)"
    )
    return lambda text: pattern.sub(host, text)
