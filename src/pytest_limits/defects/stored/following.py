"""Go through a function's statements in order, and note where an input's text is stored."""

import ast
from collections.abc import Mapping
from typing import Any

from pytest_limits.defects.stored.fields import Field, zod_length
from pytest_limits.defects.stored.model_classes import store_own_model
from pytest_limits.defects.stored.stores import Stores
from pytest_limits.defects.stored.values import (
    Bag,
    ModelRow,
    Value,
    carries_text,
    items_in,
    part_of,
)
from pytest_limits.resolve.link.names import Target
from pytest_limits.scan.sites import syntax
from pytest_limits.scan.sites.tree import dotted

MAX_CALLS_DEEP = 3

_STORING = frozenset("""
    acreate aget_or_create aupdate aupdate_or_create create get_or_create model_validate
    sqlmodel_update update update_or_create values
""".split())  # fmt: skip
_FETCHING = frozenset("get get_object_or_404 get_or_404 insert query select update".split())
_SAME_SCHEMA = frozenset("optional partial passthrough required strict".split())


class Walk:
    """One function. A branch is taken like any other statement, and the last assignment wins."""

    def __init__(self, stores: Stores, scope: Target, known: Mapping[str, Value], depth: int = 0):
        self.stores, self.scope, self.known, self.depth = stores, scope, dict(known), depth
        self.source, self.path = stores.source, scope.path

    def function(self, node: syntax.Function, given: Mapping[str, Value]) -> None:
        """A function that no input was handed to may be given one, by its annotations."""
        inner = Walk(self.stores, self._inside(node.name), self.known, self.depth)
        for parameter in (*node.args.posonlyargs, *node.args.args, *node.args.kwonlyargs):
            declared = self._declared(parameter.annotation)
            declared = None if self.depth and isinstance(declared, Bag) else declared
            inner.known[parameter.arg] = given.get(parameter.arg) or declared
        with self.stores.unless_checked(is_called=bool(self.depth)):
            inner.each(node.body)

    def _inside(self, name: str) -> Target:
        return Target(self.path, ".".join(filter(None, [self.scope.symbol, name])))

    def _declared(self, annotation: ast.AST | None) -> Value:
        if type(annotation) is ast.Subscript and syntax.name_of(annotation.value) == "Annotated":
            annotation = next(iter(syntax.items_of(annotation.slice)), None)
        return self.stores.object_of(self.source.named(self.path, dotted(annotation)))

    def each(self, nodes: Any) -> list[Value]:
        return [self.value(node) for node in nodes]

    def value(self, node: Any) -> Value:
        if method := getattr(self, f"on_{type(node).__name__}", None):
            return method(node)  # type: ignore[no-any-return]
        self.each(ast.iter_child_nodes(node) if node else ())
        return None

    def on_FunctionDef(self, node: syntax.Function) -> None:
        self.function(node, self.stores.given_to_a_method(self.scope))

    on_AsyncFunctionDef = on_FunctionDef

    def on_ClassDef(self, node: ast.ClassDef) -> None:
        Walk(self.stores, self._inside(node.name), self.known, self.depth).each(node.body)

    def on_Name(self, node: ast.Name) -> Value:
        if node.id in self.known:
            return self.known[node.id]
        return self.stores.imported(self.path, node.id)

    def on_Attribute(self, node: ast.Attribute) -> Value:
        if dotted(node) in self.known:
            return self.known[dotted(node)]
        owner = self.value(node.value)
        if isinstance(owner, ModelRow):
            return owner if node.attr in ("objects", "query") else None
        if owner is None and node.attr[:1].isupper():
            return self.stores.imported(self.path, dotted(node))
        if node.attr == "length" and isinstance(owner, Field):
            self.stores.checked.add(owner)
        return part_of(owner, node.attr)

    def on_Subscript(self, node: ast.Subscript) -> Value:
        is_cut = type(node.slice) is ast.Slice and type(node.value) is ast.Attribute
        if is_cut and isinstance(
            row := self.known.get(dotted(node.value).partition(".")[0]), ModelRow
        ):
            self.stores.note_checked(row)  # As in `tag.name = tag.name[:64]`.
        return part_of(self.value(node.value), syntax.text_of(node.slice))

    def on_Await(self, node: ast.Await) -> Value:
        return self.value(node.value)

    def on_Starred(self, node: ast.Starred) -> Value:
        return self.value(node.value)

    def on_BoolOp(self, node: ast.BoolOp) -> Value:
        values = self.each(node.values)
        return values[-1] if type(node.op) is ast.And else next(filter(None, values), None)

    def on_IfExp(self, node: ast.IfExp) -> Value:
        _, chosen, otherwise = self.each([node.test, node.body, node.orelse])
        return chosen or otherwise

    def on_If(self, node: ast.If) -> None:
        """Under ``if slug == "all":``, that name holds no text of a user's."""
        self.value(node.test)
        match node.test:
            case ast.Compare(ast.Name(name), [ast.Eq()], [ast.Constant()]) if name in self.known:
                held, self.known[name] = self.known[name], None
                self.each(node.body)
                self.known[name] = self.known[name] or held
            case _:
                self.each(node.body)
        self.each(node.orelse)

    def on_Compare(self, node: ast.Compare) -> None:
        """A text that must be one of a few is bounded by that."""
        left, *_ = self.each([node.left, *node.comparators])
        if isinstance(left, Field) and type(node.ops[0]) in (ast.In, ast.NotIn):
            self.stores.checked.add(left)

    def on_Dict(self, node: ast.Dict) -> Value:
        items: dict[str, Value] = {}
        for key, value in zip(node.keys, self.each(node.values), strict=True):
            items |= {syntax.text_of(key): value} if key else items_in(value)
        return Bag(items)

    def on_Assign(self, node: ast.Assign) -> None:
        value = self.value(node.value)
        self.known |= {name: part_of(value, key) for name, key in syntax.notes_of(node).unpacks}
        self._bind(node.targets[0], value)

    def on_NamedExpr(self, node: ast.NamedExpr | ast.AnnAssign) -> Value:
        self._bind(node.target, value := self.value(node.value))
        return value

    on_AnnAssign = on_NamedExpr

    def _bind(self, target: ast.expr, value: Value) -> None:
        match target:
            case ast.Name(name):
                self.known[name] = value
            case ast.Tuple(items):
                self.known |= dict.fromkeys(map(dotted, items))
            case ast.Attribute(receiver, name) | ast.Subscript(receiver, ast.Constant(str(name))):
                owner = self.value(receiver) or self.stores.row_named(syntax.name_of(receiver))
                if isinstance(owner, Bag):
                    owner.items[name] = value
                elif isinstance(owner, ModelRow):
                    self.stores.store(owner.model, {name: value})

    def on_Call(self, node: ast.Call) -> Value:
        name, is_method = syntax.name_of(node.func), type(node.func) is ast.Attribute
        if dotted(node.func) == "z.object":
            return self._schema(node)
        receiver = self.value(getattr(node.func, "value", None)) if is_method else None
        handler: Any = syntax.first_argument(node)
        if isinstance(receiver, Bag) and isinstance(handler, ast.FunctionDef):
            self.function(handler, {"input": receiver, "opts": receiver})  # As tRPC calls it.
            return None
        arguments = self.each(node.args)
        keywords: dict[str, Value] = {}
        for word in node.keywords:
            value = self.value(word.value)
            keywords |= {word.arg: value} if word.arg else items_in(value)
        first = next(iter(arguments), None)
        if name == "full_clean" or (name == "len" and isinstance(first, Field)):
            self.stores.note_checked(first)
        elif isinstance(receiver, Bag | Field):
            return self._method_of(receiver, name, node)
        elif schemas := [one for one in arguments if isinstance(one, Bag) and one.is_schema]:
            return Bag(dict(schemas[0].items))  # Such as parseRequest(request, schema).
        elif not self.stores.store_with_prisma(dotted(node.func), first):
            return self._call_in_the_project(node, receiver, arguments, keywords)
        return None

    def _schema(self, node: ast.Call) -> Value:
        shape, items = syntax.first_argument(node), dict[str, Value]()
        for key, value in zip(
            getattr(shape, "keys", ()), getattr(shape, "values", ()), strict=True
        ):
            name, length = syntax.text_of(key), zod_length(self.source, self.path, value)
            if name and length is not None:
                items[name] = Field(*self._inside(name), key.lineno, length)
        return Bag(items, is_schema=True)

    def _method_of(self, receiver: Bag | Field, name: str, node: ast.Call) -> Value:
        if isinstance(receiver, Field):
            return part_of(receiver, name)
        if receiver.is_schema:
            if name.removesuffix("Async") in ("parse", "safeParse"):
                return Bag(dict(receiver.items))
            return receiver if name in _SAME_SCHEMA else None
        if name == "save" and receiver.made_by and not node.keywords:
            store_own_model(self.stores, receiver.made_by)
        key = syntax.text_of(syntax.first_argument(node))
        if name in ("get", "pop"):
            return getattr(receiver.items, name)(key, None)  # type: ignore[no-any-return]
        if syntax.keyword_of(node, "include", "exclude") or not part_of(receiver, name):
            return None
        return Bag(dict(receiver.items))

    def _call_in_the_project(
        self, node: ast.Call, receiver: Value, arguments: list[Value], keywords: dict[str, Value]
    ) -> Value:
        name, first = syntax.name_of(node.func), next(iter(arguments), None)
        called = self.stores.callee(self.scope, dotted(node.func))
        is_class = bool(called and self.source.is_class(called))
        made = self.stores.object_of(called) if is_class else None
        row = made or (receiver if name in _STORING else None)
        if isinstance(row, ModelRow):
            self.stores.store(row.model, items_in(first) | keywords)
            self.stores.store(row.model, items_in(keywords.get("defaults")))
        elif called and not is_class and any(map(carries_text, [*arguments, *keywords.values()])):
            self._follow(called, arguments, keywords)
        is_fetched = isinstance(first, ModelRow) and name in _FETCHING
        return made or receiver or (first if is_fetched else None)

    def _follow(self, called: Target, arguments: list[Value], keywords: dict[str, Value]) -> None:
        function = self.source.definition(called) if self.depth < MAX_CALLS_DEEP else None
        if isinstance(function, syntax.Function):
            names = self.source.records[called.path].definitions.functions[called.symbol].split()
            given = dict(zip(names, arguments, strict=False)) | keywords
            if not called.path.endswith(".py") and arguments:  # A pattern takes its keys.
                given = items_in(arguments[-1]) | given
            owner = Target(called.path, called.symbol.rpartition(".")[0])
            given |= {"cls": ModelRow(owner)} if owner.symbol else {}
            Walk(self.stores, owner, {}, self.depth + 1).function(function, given)
