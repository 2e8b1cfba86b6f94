"""Merges two parts of a pod spec, with the lists keyed as in a strategic merge patch."""

from typing import Any

from torchstep.job.spec.problems import dig

_MERGED_BY = {"containers": "name", "initContainers": "name", "hostAliases": "ip"}
_REPLACED_BY = {
    **dict.fromkeys(("env", "volumes", "imagePullSecrets"), "name"),
    **dict.fromkeys(("resourceClaims", "schedulingGates"), "name"),
    "volumeMounts": "mountPath",
    "ports": "containerPort",
    "topologySpreadConstraints": "topologyKey",
}
"""Such an item is taken whole, since a blend could have two sources."""


def merged(winner: Any, other: Any, field: str = "") -> Any:
    """The winner's items keep their places, so that a problem's path still leads to them."""
    if isinstance(winner, dict) and isinstance(other, dict):
        return other | {key: merged(value, other.get(key), key) for key, value in winner.items()}
    if not (isinstance(winner, list) and isinstance(other, list)):
        return winner
    if field == "hostnames":
        return [*winner, *(name for name in other if name not in winner)]
    if not (key := _MERGED_BY.get(field) or _REPLACED_BY.get(field)):
        return winner
    rest = {str(dig(item, key)): item for item in other}
    pairs = [(item, rest.pop(str(dig(item, key)), None)) for item in winner]
    kept = [merged(item, twin) if field in _MERGED_BY else item for item, twin in pairs]
    return [*kept, *rest.values()]
