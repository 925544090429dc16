"""Forms and serializers that save their own model, which their ``Meta`` names."""

import ast
import re
from collections.abc import Iterable

from pytest_limits.defects.stored.stores import Stores
from pytest_limits.resolve.link.names import Target
from pytest_limits.scan.sites import syntax
from pytest_limits.scan.sites.tree import assigned_name, dotted

_WRITING_VIEW = re.compile(
    r"(?:\.|^)(?:ModelViewSet|\w*(?:Create|Update)\w*(?:APIView|ModelMixin))$"
)


def store_own_models(stores: Stores, classes: Iterable[Target]) -> None:
    """A serializer's field that is declared again loses its column's length."""
    for view in classes:
        if serializer := _written_through(stores, view):
            store_own_model(stores, serializer)


def store_own_model(stores: Stores, serializer: Target) -> None:
    model, listed = meta_of(stores, serializer)
    if model:
        fields = stores.fields(serializer)
        stores.store(model, {name: fields[name] for name in fields if name in (listed or fields)})


def meta_of(stores: Stores, target: Target) -> tuple[Target | None, list[str]]:
    """Its model, and the fields that it lists."""
    owner, meta = stores.source.members(target).get("Meta", (target, None))
    stated = {
        assigned_name(line): getattr(line, "value", None) for line in getattr(meta, "body", ())
    }
    model = stores.source.named(owner.path, dotted(stated.get("model")))
    return model, list(map(syntax.text_of, syntax.items_of(stated.get("fields"))))


def _written_through(stores: Stores, view: Target) -> Target | None:
    source = stores.source
    if not any(map(_WRITING_VIEW.search, source.bases(view))):
        return None
    _, methods = source.members(view).get("http_method_names", (view, None))
    if methods and not re.search("'(?:post|put|patch)'", ast.unparse(methods)):
        return None
    return stores.input_of_view(view, "serializer")
