"""Take the actions out of a Helm or Jinja template, on the same lines. Nothing is rendered."""

import re

from pytest_limits.scan.readers.texts import blank

_COMMENT = re.compile(r"(?s)\{\{-? */\*.*?\*/ *-?\}\}|\{#[-\s].*?#\}")
_ACTION = re.compile(r"(?s)\$?\{\{(?:(?!\{\{).)*?\}\}|\{%(?:(?!\{%).)*?%\}|<%(?:(?!<%).)*?%>")
_CONTROL = re.compile(r"\{%|<%[^=]|\{\{-?\s*(?:if|else|end|range|with|define|\$\w+\s*:?=)\b")
_INSERTS_BLOCK = re.compile(r"\bn?indent\b|\btoYaml\b")
_ARITHMETIC = re.compile(r"\b(?:mul|add|div|sub|min|max)\b| [*+/] ")
_NUMBER = re.compile(r"(?<![\w.])\d[\d.]*")
_DEFAULT = re.compile(r"""\bdefault[ (]+["']?(\d[\w.]*)""")
_NOTHING_ELSE = re.compile(r"(?m)^[ \t\0]++$|^[ \t]*+\0[ \t\0]*+(?=#)")
_IF, _ELSE = r"\{[{%]-? *if [^{}\n]*[%}]\}", r"\{[{%]-? *else *-?[%}]\}"
_END = r"\{[{%]-? *end(?:if)? *-?[%}]\}"
_CHOICE = re.compile(rf"(?<=[:=] ){_IF} *([\w.]+) *{_ELSE} *([\w.]+) *{_END}")


def without_actions(text: str) -> str:
    """``{{ .Values.wait | default 30 }}`` leaves 30, and any other value ``_``."""
    if not _ACTION.search(text) and not _COMMENT.search(text):
        return text
    text = _ACTION.sub(_left_by, _CHOICE.sub(_both, _COMMENT.sub(blank, text)))
    return _NOTHING_ELSE.sub("", text).replace("\0", "_")


def _both(choice: re.Match[str]) -> str:
    """``{% if big %}60{% else %}30{% endif %}`` gives two figures for one key."""
    numbers = [branch for branch in choice.groups() if branch[:1].isdigit()]
    return f"[{', '.join(numbers)}]" if numbers[1:] else "".join(numbers) or "\0"


def _left_by(action: re.Match[str]) -> str:
    lines = "\n" * action[0].count("\n")
    if _CONTROL.match(action[0]) or _INSERTS_BLOCK.search(action[0]):
        return lines
    before = action.string[action.string.rfind("\n", 0, action.start()) + 1 : action.start()]
    default = _DEFAULT.search(action[0]) if before.strip() else None
    if default and _ARITHMETIC.search(action[0]):
        return f"[{', '.join(_NUMBER.findall(action[0]))}]{lines}"
    return (default[1] if default else "\0") + lines
