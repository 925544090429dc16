"""Mask the actions of a Helm, Jinja, ERB or Terraform template. Nothing is rendered.

A parser reads the masked text. That is as long as the file's own, so each value that the parser
finds can be taken from the file as it is written, with its actions.
"""

import re
from functools import lru_cache

from pytest_limits import lazy_re
from pytest_limits.scan.readers.texts import blanked

FILLER = "\N{CURRENCY SIGN}"
"""What stands in place of an action that gives a value."""
_CONTROL_MARK, _ELSE_MARK = "\x01", "\x02"

# Each pattern here matches from its opening on, closed or not, so no text is searched twice.
_COMMENT = lazy_re.compile(r"""(?xm)
      (?:^[ \t]*+\{\#(?:(?!\{\#|\#\})[\s\S])*+ | (?<=\s)\{\#[-\s](?:(?!\{\#|\#\})[^\n"])*+)(\#\})?
    | \{\{-?\ ?/\*(?:(?!\*/|\{\{-?\ ?/\*)[\s\S])*+(\*/\ *-?\}\})?
    | <%\#(?:(?!%>|<%)[\s\S])*+(%>)?
""")
_STRING = r""" "(?:[^"\\\n]|\\.){0,200}+" | `[^`]{0,500}+` """
# No action goes on into a line that begins with a key.
_INSIDE = r"(?!\{\{|\{%|<%|\n[ \t]*+[\w.-]++:\s)[\s\S]"
_ACTION = lazy_re.compile(rf"""(?xm)
      (?<!\S)\#[^\n]*
    | \$?\{{\{{(?:{_STRING}|(?!\}}\}}){_INSIDE})*+(\}}\}}\}}?)?
    | \{{%(?:{_STRING}|(?!%\}}){_INSIDE})*+(%\}})?
    | <%(?:(?!%>){_INSIDE})*+(%>)?
    | %\{{~?\ *(?:if|else|for|endif|endfor)\b[^{{}}\n]*+(\}})?
    | ^[ \t]*+(\$\w++|\$\{{[^{{}}\n]*+\}})[ \t]*+(?=\n)
    | (\$\{{[^{{}}\n"]*+"[^{{}}\n]*+\}})
    | (?<![\w@])(@[A-Za-z][\w.-]*+@)
""")
_ANY_OPENING = lazy_re.compile(r"\{\{|\{%|<%|%\{|\$|@[A-Za-z]")
_ELSE = lazy_re.compile(r"(?:\{[{%]|<%|%\{)[-~+]?\s*(?:else|elif|elsif)\b")
_CONTROL = lazy_re.compile(
    r"\{%|%\{|<%(?!=)|\{\{-?\s*(?:(?:if|end|range|with|define|fail)\b|\$\w+\s*:?=)"
)
_INSERTS_BLOCK = lazy_re.compile(r"\bn?indent\b|\btoYaml\b")
_ALONE = lazy_re.compile(rf"(?m)^[ \t\x01\x02]*+{FILLER}[ \t\x01\x02{FILLER}]*+(?=#|$)")
_BRANCH = r""" *+(?:"[^"\n\x01\x02]*+"|'[^'\n\x01\x02]*+'|[^\s{};\x01\x02]*+) *+"""
_CHOICE = lazy_re.compile(rf"(?<!\x01)\x01++{_BRANCH}(?:\x02++{_BRANCH})++\x01++")
_MARKS = lazy_re.compile("[\x01\x02]+")


def without_comments(text: str) -> str:
    """A comment that begins amid a line ends on it. Otherwise it is more likely two strings."""
    if "{#" not in text and "/*" not in text and "<%#" not in text:
        return text
    return _COMMENT.sub(lambda found: blanked(found[0]) if found.lastindex else found[0], text)


def masked(text: str) -> str:
    """An action that gives a value becomes filler, and any other becomes spaces."""
    if (marked := _marked(text)) == text:
        return text
    if "\n" in text:  # Alone on its line, an action gives whole lines.
        marked = _ALONE.sub(lambda line: " " * len(line[0]), marked)
    chosen = _CHOICE.sub(lambda choice: FILLER * len(choice[0]), marked)
    return _MARKS.sub(lambda marks: " " * len(marks[0]), chosen)


def may_differ_once_rendered(text: str) -> bool:
    """Whether its actions add or take away more than values. It then need not parse as it is."""
    marked = _marked(text)
    return marked != text and bool(_MARKS.search(marked) or _ALONE.search(marked))


def branches_of(text: str) -> list[str]:
    """``{% if big %}60{% else %}30{% endif %}s`` gives 60s and 30s. Any other text gives none."""
    marked = _marked(text)
    if not (choice := _CHOICE.match(marked)):
        return []
    branches = re.finditer("[^\x01\x02]+", choice[0])
    return [text[slice(*one.span())].strip(" \"'") + text[choice.end() :] for one in branches]


@lru_cache(maxsize=8)  # NOT_A_LIMIT: only saves time
def _marked(text: str) -> str:
    return _ACTION.sub(_mark, text) if _ANY_OPENING.search(text) else text


def _mark(found: re.Match[str]) -> str:
    action = found[0]
    if not found.lastindex:
        return action  # A comment of the file's own, or an opening that nothing closes.
    if _ELSE.match(action):
        return blanked(action, _ELSE_MARK)
    if _CONTROL.match(action) or _INSERTS_BLOCK.search(action):
        return blanked(action, _CONTROL_MARK)
    first, newline, rest = action.partition("\n")
    return FILLER * len(first) + newline + blanked(rest)
