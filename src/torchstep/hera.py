"""A Hera template for the Argo plugin."""

from dataclasses import dataclass
from typing import Any

from hera.workflows import models
from hera.workflows._meta_mixins import CallableTemplateMixin
from hera.workflows._mixins import IOMixin, TemplateMixin
from hera.workflows.models.io.argoproj.workflow import v1alpha1
from pydantic import BaseModel

from torchstep.job.render.options import JobOptions, job_name
from torchstep.job.spec.problems import InvalidJob, Json, Problem
from torchstep.job.template.manifest import PLUGIN_KEY

__all__ = ["PyTorch"]

_POD_FIELDS = (
    "affinity",
    "automount_service_account_token",
    "host_aliases",
    "node_selector",
    "priority_class_name",
    "scheduler_name",
    "service_account_name",
    "tolerations",
    "archive_location",
    "pod_spec_patch",
)
_UNUSABLE_FIELDS = ("daemon", "executor", "fail_fast", "parallelism", "plugin")


def _let_plugins_have_bodies() -> None:
    """Hera's `Plugin` declares no fields, so each model around it would drop the job in silence."""
    models.Plugin.model_config["extra"] = "allow"
    holders: list[type[BaseModel]] = [models.Plugin]
    for model in vars(v1alpha1).values():
        if isinstance(model, type) and model.__module__ == v1alpha1.__name__:
            holders += [model] if issubclass(model, BaseModel) else []
    for holder in holders:
        holder.model_rebuild(force=True)


_let_plugins_have_bodies()


@dataclass(kw_only=True)
class PyTorch(JobOptions, TemplateMixin, IOMixin, CallableTemplateMixin):
    """A step that trains: `image`, `command` and the job options, or else a whole `manifest`."""

    image: str | None = None
    command: list[str] | None = None
    args: list[str] | None = None
    manifest: Json | None = None

    def _build_template(self) -> models.Template:
        if unusable := [name for name in _UNUSABLE_FIELDS if getattr(self, name) is not None]:
            message, fix = "does nothing for a training job", "Remove it"
            raise InvalidJob(Problem((name,), "option", message, fix) for name in unusable)
        fields: dict[str, Any] = {
            "name": self.name,
            "inputs": self._build_inputs(),
            "outputs": self._build_supplied_outputs(),
            **{name: getattr(self, name) for name in _POD_FIELDS},
            "init_containers": self._build_init_containers(),
            "sidecars": self._build_sidecars(),
            "security_context": self.pod_security_context,
            "metadata": self._build_metadata(),
            "memoize": self.memoize,
            "metrics": self._build_metrics(),
            "retry_strategy": self._build_retry_strategy(),
            "synchronization": self.synchronization,
            "timeout": self.timeout,
            "active_deadline_seconds": self.active_deadline_seconds,
            "plugin": {PLUGIN_KEY: self._build_job()},
        }
        return models.Template(**fields)

    def _build_job(self) -> Json:
        container = {"image": self.image, "command": self.command, "args": self.args}
        if self.manifest is not None:
            self.refuse_beside_manifest(**container)
            return self.manifest
        if not self.image:
            raise InvalidJob(
                [Problem(("image",), "option", "is missing", "Give it, or a manifest")]
            )
        return self.to_manifest(
            job_name(self.name or ""),
            {key: value for key, value in container.items() if value},
        )

    def _build_supplied_outputs(self) -> models.Outputs | None:
        """Argo wants a source for each parameter. Without a file, that is the job's results."""
        outputs = self._build_outputs()
        for parameter in (outputs and outputs.parameters) or ():
            source = parameter.value_from or models.ValueFrom()
            if source.model_dump(exclude_none=True).keys() - {"default", "supplied", "path"}:
                message = "can only come from a file or from the job's results"
                fix = "Give its value_from a path, or remove that"
                raise InvalidJob([Problem(("outputs", parameter.name), "option", message, fix)])
            if parameter.value is None and source.path is None:
                supplied = models.SuppliedValueFrom()
                parameter.value_from = models.ValueFrom(default=source.default, supplied=supplied)
        return outputs
