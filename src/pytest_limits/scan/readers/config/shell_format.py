"""Shell scripts: their variables, their commands, and the bounds of their loops. None is run.

The grammar fails on some valid scripts, so none is refused. The lines that it cannot place are
read one by one.
"""

import re
from bisect import bisect_left
from collections.abc import Iterator
from typing import NamedTuple

import tree_sitter_bash
from tree_sitter import Node

from pytest_limits.figures.keys import Keys, Label
from pytest_limits.figures.names import says
from pytest_limits.scan.readers.config.settings import Budget, Role, Setting
from pytest_limits.scan.readers.config.spellings import MAY_HOLD_A_FIGURE
from pytest_limits.scan.readers.config.syntax_trees import parse, written
from pytest_limits.scan.readers.config.templating import masked
from pytest_limits.scan.readers.texts import Scalar

# The grammar's time and memory grow with the square of a pipeline. Any more pipes end a command.
MAX_PIPES = 2000
_PIPE = re.compile(r"(?<!\|)\|(?!\|)")
# They only start the program that follows them.
_WRAPPERS = frozenset(
    """
    command env exec nice nohup npx pipenv poetry python python3 run sudo time uv
""".split()
)
_PRINTS = ("cat", "echo", "printf")
_REPORTS = frozenset(
    "debug die echo error fail fatal info log msg print usage warn warning".split()
)
_STEP = re.compile(r'"?\$\(\( *\$?\{?(\w++)\}? *[-+] *\w++ *\)\)"?')
_INTO_A_FILE = re.compile(r">\|?\s*+(?![&>]|/dev/)|\|")
_LOOPS = ("for_statement", "c_style_for_statement", "while_statement")
_SUBSTITUTIONS = ("command_substitution", "process_substitution")
_SLEEPS = re.compile(r"\bsleep\b")
_RANGE = re.compile(r"(?:\$\(|`)seq \d[\d ]*+[)`]|\{\d++\.\.\d++\}|1 2 [\d ]++")
_DIGITS = re.compile(r"\d+")
_ATTEMPTS = "attempts"


def settings(file: Scalar, budget: Budget) -> Iterator[Setting]:
    *first, rest = _PIPE.split(masked(file.text), MAX_PIPES)
    root = parse("|".join([*first, _PIPE.sub(";", rest)]), tree_sitter_bash.language)
    return _Script(file, budget).below(root, _Context())


class _Context(NamedTuple):
    keys: Keys = ()
    """The function around a node."""
    is_kept: bool = False
    """Its output goes to a file or a program, and is not just shown."""
    is_exported: bool = False
    is_retried: bool = False
    """It is inside a loop that sleeps, so that a number it compares counts attempts."""


class _Script:
    def __init__(self, file: Scalar, budget: Budget) -> None:
        self._file, self._budget = file, budget
        self._signs = [sign.start() for sign in MAY_HOLD_A_FIGURE.finditer(file.text)]

    def below(self, root: Node, context: _Context) -> Iterator[Setting]:
        stack = [(root, context)]
        while stack:
            node, context = stack.pop()
            yield from self._settings(node, context)
            inner = self._inside(node, context)
            stack += [(child, inner) for child in filter(self._counts, node.named_children[::-1])]

    def _counts(self, node: Node) -> bool:
        first = bisect_left(self._signs, node.start_byte)
        return first < len(self._signs) and self._signs[first] < node.end_byte

    def _text(self, node: Node | None) -> str:
        return self._written(node).text if node else ""

    def _written(self, node: Node) -> Scalar:
        self._budget.spend(0, node.end_byte - node.start_byte)
        return written(node, self._file)

    def _inside(self, node: Node, context: _Context) -> _Context:
        match node.type:
            case "function_definition":
                name = Label(self._text(node.child_by_field_name("name")))
                return _Context((name,))
            case "redirected_statement":
                redirects = node.children_by_field_name("redirect")
                first_lines = (self._text(one).partition("\n")[0] for one in redirects)
                is_shown = self._text(node.children[0]).partition(" ")[0] in _PRINTS
                is_kept = any(map(_INTO_A_FILE.search, first_lines))
                return context._replace(is_kept=is_kept or (not is_shown and bool(redirects)))
            case "pipeline" | "command_substitution":
                return context._replace(is_kept=True, is_exported=False)
            case "declaration_command":
                return context._replace(is_exported=self._text(node.children[0]) == "export")
            case "command":
                return context._replace(is_exported=True)
            case loop if loop in _LOOPS:
                return context._replace(is_retried=bool(_SLEEPS.search(self._text(node))))
        return context

    def _settings(self, node: Node, context: _Context) -> Iterator[Setting]:
        keys = context.keys
        match node.type:
            case "variable_assignment":
                yield from self._variable(node, context)
            case "command":
                yield from self._command(node, context)
            case "heredoc_body":
                yield Setting(keys, [self._own(node)], Role.TEXT if context.is_kept else Role.PROSE)
            case "test_command":
                yield self._comparison(node, context.is_retried, keys)
            case "c_style_for_statement" if condition := node.child_by_field_name("condition"):
                yield self._comparison(condition, self._inside(node, context).is_retried, keys)
            case "for_statement" if self._inside(node, context).is_retried:
                yield from self._range(node, keys)

    def _own(self, node: Node) -> Scalar:
        """Less the commands inside it, which are settings of their own."""
        inner, stack = [], [node]
        while stack:
            if (next_node := stack.pop()).type in _SUBSTITUTIONS:
                inner.append(self._written(next_node))
            else:
                stack += next_node.named_children
        return self._written(node).without(inner)

    def _variable(self, node: Node, context: _Context) -> Iterator[Setting]:
        name, value = (
            self._text(node.child_by_field_name("name")),
            node.child_by_field_name("value"),
        )
        if not value:
            return
        keys, own = (*context.keys, name), self._own(value)
        if value.type == "array":
            items = (item for item in value.named_children if item.type != "comment")
            yield Setting(keys, [self._own(item).unquoted() for item in items], Role.LIST)
        elif (step := _STEP.fullmatch(own.text)) and step[1] == name:
            yield Setting(keys, [own], Role.PROSE)  # `waited=$((waited + 5))` only counts.
        else:
            yield Setting(keys, [own], Role.VALUE if context.is_exported else Role.LOCAL)

    def _command(self, node: Node, context: _Context) -> Iterator[Setting]:
        parts = [*node.children_by_field_name("name"), *node.children_by_field_name("argument")]
        words = [self._own(part).unquoted() for part in parts]
        names = (word.text.rpartition("/")[2] for word in words if not word.text.startswith("-"))
        program = next((name for name in names if name not in _WRAPPERS and "=" not in name), "")
        keys = (*context.keys, masked(program))
        if program in _PRINTS:
            yield Setting(context.keys, words, Role.TEXT if context.is_kept else Role.PROSE)
        elif says(program, _REPORTS):
            # Its sentences are messages, as in `log_error "Try --timeout 30"`.
            yield Setting(keys, [word for word in words if " " in word.text], Role.PROSE)
            yield Setting(keys, [word for word in words if " " not in word.text], Role.COMMAND)
        else:
            yield Setting(keys, words, Role.COMMAND)

    def _comparison(self, node: Node, is_retried: bool, keys: Keys) -> Setting:
        return Setting((*keys, _ATTEMPTS) if is_retried else keys, [self._own(node)], Role.TEST)

    def _range(self, loop: Node, keys: Keys) -> Iterator[Setting]:
        """The 30 of ``for i in $(seq 1 30)``, of ``{1..30}`` or of ``1 2 3``."""
        if values := loop.children_by_field_name("value"):
            text = self._file.piece(values[0].start_byte, values[-1].end_byte)
            if _RANGE.fullmatch(text.text):
                largest = max(text.pieces(_DIGITS), key=lambda end: (len(end.text), end.text))
                yield Setting((*keys, _ATTEMPTS), [largest])
