"""What a file offers to other files for reading the environment."""

import re
from collections.abc import Iterator
from contextlib import suppress

from pytest_limits.figures.intake.steps import Intake, unknown
from pytest_limits.figures.names import is_switched_off_limit
from pytest_limits.scan.sites import syntax
from pytest_limits.scan.sites.definitions import defined
from pytest_limits.scan.sites.intake import zod
from pytest_limits.scan.sites.intake.expressions import NOT_UNDERSTOOD, TooLongError
from pytest_limits.scan.sites.intake.models import models_in
from pytest_limits.scan.sites.intake.readers import readers_in
from pytest_limits.scan.sites.intake.statements import of_function, translation_of
from pytest_limits.scan.sites.site import BY_INSTANCE, Definitions
from pytest_limits.scan.sites.tree import Tree, assigned_name

_OPTION_OF_AN_INSTANCE = re.compile(
    rb"_env_prefix=(?<!\w_env_prefix=)|_case_sensitive=(?<!\w_case_sensitive=)"
)


def with_settings(tree: Tree, plain: Definitions) -> Definitions:
    helpers = plain.helpers.items()
    return plain._replace(
        helpers={name: helper._replace(intake=_of_helper(tree, name)) for name, helper in helpers},
        readers=dict(readers_in(tree)),
        models=dict(models_in(tree)),
        schemas=dict(_schemas(tree)),
        prefixes=dict(_prefixes(tree)),
    )


def _prefixes(tree: Tree) -> Iterator[tuple[str, str]]:
    if _OPTION_OF_AN_INSTANCE.search(tree.source):
        yield BY_INSTANCE, ""
    for statement in tree.root.body if b"PREFIX" in tree.source else ():
        text = syntax.text_of(getattr(statement, "value", None))
        if "PREFIX" in (name := assigned_name(statement)) and text.endswith("_"):
            yield name, text


def _of_helper(tree: Tree, name: str) -> Intake:
    with suppress(TooLongError):
        if isinstance(function := defined(tree)[name], syntax.Function):
            return of_function(translation_of(tree), function)
    return unknown(NOT_UNDERSTOOD)


def _schemas(tree: Tree) -> Iterator[tuple[str, Intake]]:
    """One that is required may have no number, and so be no site."""
    for schema, name in zod.fields_of(tree).items():
        if is_switched_off_limit(name):
            with suppress(TooLongError):
                yield name, zod.intake_of(translation_of(tree), schema, ["get", name])
