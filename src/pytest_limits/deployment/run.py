"""Every environment in which the project's files would start its program."""

from collections.abc import Collection, Iterable, Iterator
from functools import cached_property

from pytest_limits.deployment import compose, kubernetes
from pytest_limits.deployment.blocks import by_block
from pytest_limits.deployment.deployed import Deployed, Setter, agreed, text_at
from pytest_limits.deployment.files import Files
from pytest_limits.deployment.images import image_of, targets_in
from pytest_limits.deployment.service import Service
from pytest_limits.deployment.values import Given, Variables
from pytest_limits.figures.address import name_of
from pytest_limits.phrases import grouped
from pytest_limits.repository.project import Project
from pytest_limits.resolve.limit import Limits
from pytest_limits.resolve.site import ResolvedSite, Standing
from pytest_limits.resolve.variables import variable_set_by
from pytest_limits.scan.readers.formats import format_of


class Deployment:
    def __init__(self, project: Project, limits: Limits) -> None:
        self._limits, self._files = limits, Files(project, limits.sweep)
        self._names = {name.upper() for name in limits.by_variable}

    @cached_property
    def everywhere(self) -> list[Deployed]:
        if not self._names:
            return []
        by_format = grouped((format_of(path), path) for path in self._limits.sweep.files)
        stacks = [path for path in by_format["yaml"] if compose.is_compose(self._files, path)]
        services = [
            *compose.services(self._files, stacks),
            *kubernetes.services(self._files, by_format["yaml"]),
        ]
        images = {path: self._own(image_of(self._files, path)) for path in by_format["dockerfile"]}
        layered = list(self._layered(services, [image for image in images.values() if image]))
        seen = _places_behind(services, layered)
        unlayered = [
            site
            for site in self._limits.setters
            if (site.path, site.line) not in seen and not _is_layer(site, {*stacks, *images})
        ]
        built = {path for path, _ in seen}
        alone = self._images_alone(path for path in images if path not in built)
        return [*layered, *alone, *by_block(self._files, unlayered)]

    def _images_alone(self, paths: Iterable[str]) -> Iterator[Deployed]:
        """An image that no service of this project runs is started by someone else."""
        for path in paths:
            for target in targets_in(self._files, path):
                variables = self._own(image_of(self._files, path, target))
                yield Deployed("", self._values(variables, ""), {})

    def _own(self, variables: Variables) -> Variables:
        return {name: value for name, value in variables.items() if name.upper() in self._names}

    def _layered(self, services: list[Service], images: list[Variables]) -> Iterator[Deployed]:
        """One that sets our variables runs our program, and so our image if there is only one."""
        by_name = {
            one.image_name: one.image
            for one in services
            if one.image_name and one.image is not None
        }
        for stack, members in grouped((service.stack, service) for service in services).items():
            values = []
            for service in members:
                own, image = self._own(service.variables), service.image
                if image is None:
                    image = by_name.get(
                        service.image_name, images[0] if own and len(images) == 1 else {}
                    )
                kept = {
                    name: value
                    for name, value in self._own(image).items()
                    if name not in service.unset
                }
                values.append(self._values(kept | own, service.name) | self._by_command(service))
            shared = agreed(values)
            for service, own_values in zip(members, values, strict=True):
                yield Deployed(f"{service.name} in {stack}", own_values, shared)

    def _by_command(self, service: Service) -> dict[str, Setter]:
        """``command: sh -c "JOBS=5 serve"`` has the last word."""
        commands = (f"services.{service.name}.{key}." for key in ("command", "entrypoint"))
        starts = tuple(f"{path}:{one}" for one in commands for path in service.stack.split(" and "))
        sites = (site for site in self._limits.setters if site.address.startswith(starts))
        return {variable_set_by(site): Setter(text_at(self._files, site), site) for site in sites}

    def _values(self, variables: Variables, service: str) -> dict[str, Setter]:
        """One that a person has excluded is left out."""
        values = {name: self._value(given, service) for name, given in variables.items()}
        excluded = (Standing.EXCLUDED, Standing.COMMENTED)
        return {
            name: one
            for name, one in values.items()
            if not (one.site and one.site.standing in excluded)
        }

    def _value(self, given: Given, service: str) -> Setter:
        """An alias has a site for each place where it is used."""
        there = (site for site in self._limits.sites_in(given.path) if site.line == given.line)
        sites = [site for site in there if name_of(site.address) == given.name]
        own = (one for one in sites if f".{service}." in f".{one.symbol}")
        site = next(own, next(iter(sites), None))
        return Setter(
            text_at(self._files, site) if given.text is None and site else given.text,
            site,
            given.path,
        )


def _places_behind(services: list[Service], layered: list[Deployed]) -> set[tuple[str, int]]:
    """The path and line of each value that a service gets, or has overridden."""
    lower = (value for one in services for value in (*one.hidden, *(one.image or {}).values()))
    in_force = (value.site for one in layered for value in one.values.values() if value.site)
    return {(one.path, one.line) for one in lower} | {(one.path, one.line) for one in in_force}


def _is_layer(site: ResolvedSite, layers: Collection[str]) -> bool:
    """Whether Compose or Docker has had its say on it. A command can set variables of its own."""
    keys = set(site.symbol.lower().split("."))
    return site.path in layers and keys.isdisjoint(("cmd", "command", "entrypoint"))
