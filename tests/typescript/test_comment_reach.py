"""What a NOT_A_LIMIT comment covers in TypeScript and JSX."""

import pytest

from support import swept

LINE, BLOCK = "// NOT_A_LIMIT: x\n", "/* NOT_A_LIMIT: x */"


@pytest.mark.parametrize(
    ("source", "excluded"),
    [
        (f"const A = 2; {BLOCK} const B = 3;", "3"),
        (f"const A = 2; {BLOCK}const B = 3;", "3"),
        (f"const A = 2;{BLOCK}\nconst B = 3;", "2"),
        (f"const A = 2; /* Old. */ {LINE}const B = 3;", "2"),
        (f"{LINE}// More.\nconst A = 2;\nconst B = 3;", "2"),
        (f"const A = 2;\n{LINE}", ""),
        (f"const A = 2, B = 3; {LINE}", "2 3"),
        (f"const A = 2, B = 3 {LINE};", "2 3"),
        (f"f({{ timeout: 2\n{LINE}, retries: 3 }})", "3"),
        (f"f({{ ttl: 4 }}, {{ {LINE}timeout: 2,\nretries: 3,\n}})", "2 3"),
        (f"const A = z.string()\n.min(5) {LINE}.max(9)", "min=5"),
        (f"const A = z.string()\n.min(5)\n{LINE}.max(9)", "max=9"),
        (f"f({{ ttl: 4 }})\n.g({{ timeout: 2 }}) {LINE}.h({{ retries: 3 }})", "2"),
        (f"f({{ ttl: 4 }}).a {LINE}.h({{ retries: 3 }})", "4"),
        (f"if (a.length > 100 &&\nb.length > 200 {LINE}&& c.length > 300) throw e", "> 200"),
        (f"if (a.length > 100 ||\nb.length > 200 {LINE}|| c.length > 300) throw e", "> 200"),
        (f"if (f({{ timeout: 2 }}) > g({{ retries: 3 }}) {LINE}&& b) throw e", "2 3"),
        (f"{LINE}class A {{ maxRows = 2 }}", ""),
        (f"{LINE}switch (a) {{ case b: f({{ timeout: 2 }}) }}", ""),
        (f"const F = () => <p>\n{{{BLOCK}}}\n<A maxRows={{2}} />\n<B maxRows={{3}} /></p>", "2"),
        (f"const F = () => <p>\n<A maxRows={{2}} /> {{{BLOCK}}}\n<B maxRows={{3}} /></p>", "2"),
        (f"const F = () => <A maxRows={{{BLOCK} 2}} retries={{3}} />", "2"),
        (f"const a = '{BLOCK}', A = 2", ""),
        (f"const F = () => <p>\n{LINE}<A maxRows={{2}} /></p>", ""),
        ("const A = 2; // See NOT_A_LIMIT in the manual.", ""),
    ],
)
def test_a_comment_covers_what_it_stands_beside_and_never_a_block(source, excluded):
    assert " ".join(site.figure for site in swept(source, ".tsx") if site.comment) == excluded
