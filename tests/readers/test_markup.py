"""The bounds of form fields, truncating filters, and the scripts of components."""

import pytest

from support import found, kept, sites, swept


def figures(text, suffix=".html"):
    return [site.removeprefix("markup ") for site in sites(text, suffix)]


@pytest.mark.parametrize(
    ("text", "figure"),
    [
        ("<textarea id=b name=a maxlength=9 minlength=2>", "form/a = minlength=2, maxlength=9"),
        ("<input label=b id=a max=9>", "form/a = max=9"),
        ("<input label='Your age' MAX=9>", "form/Your_age = max=9"),
        ("<input formControlName=a id=b max=9>", "form/a = max=9"),
        ("<input v-model.number=a.b v-bind:max=9>", "form/a.b = max=9"),
        ("<date-picker min=-5 max=0.5>", "form/date-picker = min=-5, max=0.5"),
        ("<rich-text name=a :max-length=9 max=5>", "form/a = maxlength=9"),
        ("<input name=a max=9 max=9 min=soon>", "form/a = max=9"),
        ('<input name=a maxlength="{{ size|default(80) }}">', "form/a = maxlength=80"),
        ("{{ form.title(maxlength=80) }}", "form/title = maxlength=80"),
        ("{{- form.age(min=-5, max='9') }}", "form/age = min=-5, max=9"),
        ("{% render_field form.title maxlength='80' %}", "form/title = maxlength=80"),
        ('<input name=a pattern="[a-z]{3,16}">', "form/a.pattern = min=3, max=16"),
        ('<input name=a max="{{ seats|add:5 }}">', "form/a = unknown=(5,)"),
        ("<input name=sk-live-4fKq81Zx max=9>", "form/input = max=9"),
        ("<div data-max-files='9'>", "text/data-max-files = 9"),
        ("<script>const MAX_A = 5</script>", "text/MAX_A = 5"),
    ],
)
def test_a_field_has_one_figure_under_what_names_it(text, figure):
    assert figures(text) == [figure]


@pytest.mark.parametrize(
    "text",
    [
        "<meter min=2 max=9>",
        "<input name=minimal maxlength>",
        "<input data-row=9 style='max-width: 9px'>",
        '<input maxlength="{{ size }}">',
        "{{ chart(max=9) }}",
        "{{ form.title(data-row=9) }}",
        "{% bootstrap_form form max=9 %}",
        "{{ rows|slice:'2:5' }} {{ rows[2:5] }}",
        "{title.slice(0, 40)}",
        "<script>draw({max: 5})</script>",
        "{# {{ a|truncate(9) }} #} {% comment 'old' %}<input max=9>{% endcomment %}",
    ],
)
def test_layout_and_comments_hold_none(text):
    assert figures(text) == []


@pytest.mark.parametrize(
    ("text", "figure", "unit"),
    [
        ("{{ a.b|truncate(length=80) }}", "a.b = first=80", "chars"),
        ("{{- a | safe | urlizetrunc:80 }}", "a = first=80", "chars"),
        ("<script>a = '{{ b|truncate(80) }}'</script>", "b = first=80", "chars"),
        ("{{ a|truncatewords:'80' }}", "a = first=80", "words"),
        ("{{ a|truncatewords_html:80 }}", "a = first=80", "words"),
        ("{% for row in rows|slice:':80' %}", "rows = first=80", ""),
        ("{% with head=rows|slice:'80' %}", "rows = first=80", ""),
        ("{% if rows|slice:'0:80' %}", "rows = first=80", ""),
        ("{{ log|slice:'-80:' }}", "log = last=80", ""),
        ("{{ a.b.c.d[:80] }}", "b.c.d = first=80", ""),
        ("{{ 'text'|truncate(80) }}", "value = first=80", "chars"),
    ],
)
def test_a_filter_that_cuts_is_a_figure_of_what_it_cuts(text, figure, unit):
    assert figures(text) == [f"template/{figure}"]
    assert [site.unit for site in kept("a.html", text)] == [unit]


@pytest.mark.parametrize(
    "text",
    [
        "{{ title|truncatechars:1 }}",
        "{{ title|truncatechars:0 }}",
        "<input name=limit minlength=1>",
    ],
)
def test_an_initial_or_a_check_for_emptiness_is_no_limit(text):
    assert len(figures(text)) == 1
    assert found(text, ".html") == []


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("{#each $rows.slice(0, 5) as row}{/each}", ["template/rows = first=5"]),
        ('<li v-for="row in rows.slice(0, 5)">', ["template/rows = first=5"]),
        ("{{ title.substring(0, 40) }}", ["template/title = first=40"]),
        ("<input on:a={() => { n > 1 }} name=a max={9}>", ["form/a = max=9"]),
        ('<input name=a :min="2" :max="room">', ["form/a = min=2"]),
        ("<script>const a = '<input max=9>'</script>", []),
        ("<script>// {a.slice(0, 40)}\n</script>", []),
        ("<script>if (a) {b.slice(-40)}</script>", ["slice <module>/b = last=40"]),
        ("<!-- <script>const MAX_A = 5</script> -->", []),
        ('<script type="application/json">{"max": 5}</script>', []),
        ('<script type="text/javascript">const MAX_A = 5</script>', ["constant MAX_A = 5"]),
        ('<script lang="ts" generic="A<B>">const A = <B>5</script>', ["constant A = 5"]),
    ],
)  # fmt: skip
def test_a_component_has_markup_and_scripts(text, expected):
    assert figures(text, ".vue") == expected


def test_a_field_that_only_applies_a_constant_is_a_use_of_it(repo):
    text = """
        <script>const MAX_TITLE = 80</script>
        <input name=a :maxlength="MAX_TITLE" minlength=1>
        <input name=b :maxlength="MAX_TITLE" minlength=5>
    """
    repo.adopt(text, "A.vue")
    assert repo.entries["A.vue:form/a"]["same_as"] == "A.vue:MAX_TITLE"
    assert "same_as" not in repo.entries["A.vue:form/b"]


@pytest.mark.parametrize(
    ("suffix", "text"),
    [
        (".html", "{# NOT_A_LIMIT: x #}\n<!-- More. -->\n\n<input max=5>\n<input max=9>"),
        (".html", "{% comment %}NOT_A_LIMIT: x{% endcomment %}<input max=5>\n<input max=9>"),
        (".html", "<p> <!-- NOT_A_LIMIT: x -->\n  <input max=5>\n</p><input max=9>"),
        (".vue", "<script>const MAX_A = 9</script>\n<input max=5> <!-- NOT_A_LIMIT: x -->"),
        (".vue", "<input max=9>\n<script>const MAX_A = 5 // NOT_A_LIMIT: x\n</script>"),
    ],
)
def test_each_kind_of_comment_excludes(suffix, text):
    assert {site.figure[-1]: bool(site.comment) for site in swept(text, suffix)} == {
        "5": True, "9": False,
    }  # fmt: skip


def test_a_field_is_on_the_line_of_its_first_bound_whatever_actions_come_before():
    text = "{% if\n  a %}\n<input\n  name=a\n  min=2\n  max=9>"
    assert [site.line for site in swept(text, ".html")] == [5]
