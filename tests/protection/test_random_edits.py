"""In both languages: an edit that weakens a limit is never green after `update` alone, and a
rewrite that leaves it in force always is."""

import shutil

from hypothesis import assume, given, settings
from hypothesis import strategies as st

PYTHON = {
    "suffix": "py",
    "applications": {
        "call": "{who}.get(u, timeout={amount})",
        "guard": "if len({who}) > {amount}:\n    raise TooLarge\nreturn {who}",
        "inverted": "if len({who}) <= {amount}:\n    return {who}\nraise TooLarge",
        "cut": "send({who}[:{amount}])",
        "clamp": "use(min({who}, {amount}))",
    },
    "without": {"call": "{who}.get(u)", "guard": "return {who}", "other": "send({who})"},
    "off": "None",
    "local": "{name} = {value}",
    "function": "def {name}({parameters}):\n{body}",
    "method": "class C{place}:\n    def __init__(self): self.{field} = {value}\n{function}",
    "receiver": "self",
    "constant": "{name} = {value}",
    "import": "from caps import {name}",
    "settings": "class S{place}:\n    {name}: int = {value}\nsettings{place} = S{place}()",
}
TYPESCRIPT = {
    "suffix": "ts",
    "applications": {
        "call": "{who}.get(u, {{ timeout: {amount} }});",
        "guard": "if ({who}.length > {amount}) throw new TooLarge();\nreturn {who};",
        "inverted": "if ({who}.length <= {amount}) return {who};\nthrow new TooLarge();",
        "cut": "send({who}.slice(0, {amount}));",
        "clamp": "use(Math.min({who}, {amount}));",
    },
    "without": {"call": "{who}.get(u);", "guard": "return {who};", "other": "send({who});"},
    "off": "Infinity",
    "local": "const {name} = {value};",
    "function": "function {name}({parameters}) {{\n{body}\n}}",
    "method": "class C{place} {{\n    {field} = {value};\n{function}\n}}",
    "receiver": "this",
    "constant": "export const {name} = {value};",
    "import": "import {{ {name} }} from './caps';",
    "settings": "export const settings{place} = {{ {name}: {value} }};",
}
STYLES = ["inline", "local", "constant", "imported", "parameter", "settings", "attribute"]
LIMITS = st.fixed_dictionaries(
    {
        "application": st.sampled_from(["call", "guard", "inverted", "cut", "clamp"]),
        "who": st.sampled_from(["body", "payload"]),
        "style": st.sampled_from(STYLES),
        "word": st.sampled_from(["max", "limit"]),
        "through": st.sampled_from(["", "bound", "most"]),
        "arithmetic": st.sampled_from(["", " * 1000"]),
        "value": st.sampled_from([500, 2000, 30_000]),
    }
)
PROGRAMS = st.lists(LIMITS, min_size=1, max_size=3)
LANGUAGES = st.sampled_from([PYTHON, TYPESCRIPT])


def indented(text):
    return "\n".join(f"    {line}" for line in text.split("\n"))


def written(language, place, limit):
    """What one limit adds to the main file, and to the file of constants."""
    style, value, name = limit["style"], limit["value"], f"{limit['word']}_{'abc'[place]}_size"
    head, caps, body, parameters = [], [], [], [limit["who"]]
    if style in ("constant", "imported"):
        name = name.upper()
        (head if style == "constant" else caps).append(
            language["constant"].format(name=name, value=value)
        )
        head += [language["import"].format(name=name)] * (style == "imported")
    elif style == "settings":
        caps.append(language["settings"].format(place=place, name=name, value=value))
        head.append(language["import"].format(name=f"settings{place}"))
    body += [language["local"].format(name=name, value=value)] * (style == "local")
    parameters += [f"{name}={value}"] * (style == "parameter")
    holder = {"settings": f"settings{place}.", "attribute": f"{language['receiver']}."}
    amount = f"{value if style == 'inline' else holder.get(style, '') + name}{limit['arithmetic']}"
    if limit["through"] and style != "inline":
        body.append(language["local"].format(name=limit["through"], value=amount))
        amount = limit["through"]
    template = limit.get("instead") or language["applications"][limit["application"]]
    body.append(template.format(who=limit["who"], amount=limit.get("amount", amount)))
    if style == "attribute" and language is PYTHON:
        parameters.insert(0, "self")
    names = {"name": f"f{place}", "parameters": ", ".join(parameters)}
    code = language["function"].format(**names, body=indented("\n".join(body)))
    if style == "attribute":
        method = indented(code.removeprefix("function "))
        code = language["method"].format(place=place, field=name, value=value, function=method)
    return "\n".join([*head, code]), "\n".join(caps)


def write(repo, language, program):
    main, caps = zip(*(written(language, *pair) for pair in enumerate(program)), strict=True)
    repo.write(f"a.{language['suffix']}", "\n".join(main) + "\n")
    repo.write(f"caps.{language['suffix']}", "\n".join(caps) + "\n")


def start(repo, language, program, is_explained):
    for path in repo.root.iterdir():
        shutil.rmtree(path) if path.is_dir() else path.unlink()
    write(repo, language, program)
    assert repo.run("init").status == 0
    if is_explained:
        repo.explain()


def _keeps_its_figure(limit, style):
    """A method is another function. And the 500 of `500 * 1000`, once named, is a new figure."""
    styles = {limit["style"], style}
    return "attribute" not in styles and not (limit["arithmetic"] and "inline" in styles)


WEAKENINGS = ["deleted", "turned off", "raised", "unscaled", "no longer stops"]


@settings(max_examples=200)
@given(LANGUAGES, PROGRAMS, st.booleans(), st.sampled_from(WEAKENINGS), st.data())
def test_a_weakening_is_never_green_after_update_alone(
    repo, language, program, is_explained, edit, data
):
    limit = data.draw(st.sampled_from(program))
    assume(edit != "unscaled" or limit["arithmetic"])
    assume(edit != "no longer stops" or limit["application"] == "guard")
    start(repo, language, program, is_explained)
    kind = limit["application"].replace("inverted", "guard")
    guard = language["applications"]["guard"]
    limit |= {
        "deleted": {"instead": language["without"].get(kind, language["without"]["other"])},
        "turned off": {"amount": language["off"]},
        "raised": {"value": limit["value"] * 10},
        "unscaled": {"arithmetic": ""},
        "no longer stops": {
            "instead": guard.replace("raise ", "log.").replace("throw new ", "log.")
        },
    }[edit]
    limit |= data.draw(st.sampled_from([{}, {"who": "blob"}, {"through": "cap"}]))
    write(repo, language, program)
    assert repo.run("check").status == 1
    assert repo.run("update").status == 1
    assert repo.run("update").status == 1


@settings(max_examples=200)
@given(LANGUAGES, PROGRAMS, st.booleans(), st.data())
def test_a_harmless_rewrite_is_green_after_update_alone(
    repo, language, program, is_explained, data
):
    start(repo, language, program, is_explained)
    for limit in program:
        key, other = (
            data.draw(st.sampled_from(["who", "style", "word", "through", "turn"])),
            data.draw(LIMITS),
        )
        if key == "turn":
            turned = {"guard": "inverted", "inverted": "guard"}
            limit["application"] = turned.get(limit["application"], limit["application"])
        elif key != "style" or _keeps_its_figure(limit, other["style"]):
            limit[key] = other[key]
    write(repo, language, program)
    result = repo.run("update")
    assert result.status == 0, result.out
    assert repo.read().count("Because.") >= len(program) * is_explained
