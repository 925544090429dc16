import pytest

from support import resolved

TIDY = "def tidy(text, max_chars): ..."
BUCKET = """
    class Base:
        def __init__(self, name, timeout): ...
        def drain(self, max_items): ...
    class Bucket(Base):
        @staticmethod
        def allow(key, max_hits): ...
        @classmethod
        def of(cls, max_size): ...
    @dataclass
    class Policy:
        name: str
        max_age: int
    shared = Bucket("a", None)
"""
ENV = """
    def number(name, otherwise):
        return int(os.environ.get("ACME_" + name) or otherwise)
    def seconds(name, default):
        return float(number(name, default))
"""


def limits(files):
    found = resolved({"app/__init__.py": "", **files}).in_source
    return {address: limit.figures for address, limit in found.items()}


def read_by(files, path):
    figures = resolved({"app/__init__.py": "", **files}).sites_in(path)
    return [address for each in figures for address in each.reads]


@pytest.mark.parametrize(
    ("source", "subject"),
    [
        ("from app.lib import tidy\ntidy(t, 65)", "tidy.max_chars"),
        ("from .lib import tidy as neat\nneat(t, 65)", "neat.max_chars"),
        ("from . import lib\nlib.tidy(t, 65)", "lib.tidy.max_chars"),
        ("import app.lib\napp.lib.tidy(t, 65)", "lib.tidy.max_chars"),
        ("from app.api import tidy\ntidy(t, 65)", "tidy.max_chars"),
        ("from app.lib import Bucket\nBucket.allow(k, 65)", "Bucket.allow.max_hits"),
        ("from app.lib import Bucket\nBucket.of(65)", "Bucket.of.max_size"),
        ("from app.lib import Bucket\nBucket(n, 65)", "Bucket.timeout"),
        ("from app.lib import Policy\nPolicy(n, 65)", "Policy.max_age"),
        ("from app.lib import shared\nshared.drain(65)", "shared.drain.max_items"),
        ("bucket.drain(65)", "bucket.drain.max_items"),
    ],
)
def test_an_argument_takes_the_name_of_its_parameter(source, subject):
    files = {"app/lib.py": BUCKET + f"    {TIDY}", "app/api.py": "from .lib import *"}
    assert limits(files | {"app/a.py": source}) == {f"app/a.py:<module>/{subject}": ["65"]}


def test_inside_a_class_and_a_function():
    source = """
        from app.lib import Base
        class Own(Base):
            def __init__(self):
                super().__init__("a", 7)
                self.drain(8)
        def f():
            def cut(max_rows): ...
            cut(9)
    """
    assert list(limits({"app/lib.py": BUCKET, "app/a.py": source})) == [
        "app/a.py:Own.__init__/super.__init__.timeout",
        "app/a.py:Own.__init__/drain.max_items",
        "app/a.py:f/cut.max_rows",
    ]


@pytest.mark.parametrize(
    "files",
    [
        {"app/lib.py": TIDY, "app/a.py": "from elsewhere import tidy\ntidy(t, 7)"},
        {"app/lib.py": TIDY, "app/a.py": "from lib import tidy\ntidy(t, 7)"},
        {"app/a.py": f"{TIDY}\ndef f(tidy):\n    tidy(t, 7)"},
        {"app/a.py": f"{TIDY}\ntidy(*given, 7)"},
        {"app/a.py": f"if x:\n    {TIDY}\nelse:\n    def tidy(a, b): ...\ntidy(t, 7)"},
        {
            "x/lib.py": TIDY,
            "y/lib.py": "def tidy(a, b): ...",
            "app/a.py": "from lib import tidy\ntidy(t, 7)",
        },
        {"app/a.py": "class A:\n def m(s, max_n): ...\nclass B:\n def m(s, n): ...\nx.m(7)"},
        {"app/a.py": "class A:\n def insert(s, max_n): ...\nrows.insert(7, row)"},
    ],
)
def test_an_ambiguous_or_foreign_name_links_nothing(files):
    assert limits(files) == {}


@pytest.mark.parametrize(
    ("source", "subject"),
    [
        ("import { page } from './lib';\npage(u, 25)", "page.pageSize"),
        ("import { page as p } from './index.js';\np(u, 25)", "p.pageSize"),
        ("import * as lib from '../web/lib';\nlib.page(u, 25)", "lib.page.pageSize"),
        ("import Pool from './lib';\nnew Pool(25)", "Pool.maxSize"),
        ("import Pool from '@/lib';\nPool.of(25)", "Pool.of.maxIdle"),
        ("const { page } = require('./lib');\npage(u, 25)", "page.pageSize"),
    ],
)
def test_typescript(source, subject):
    lib = """
        export const page = (url: string, pageSize: number) => get(url);
        export default class Pool { constructor(private maxSize: number) {} static of(maxIdle) {} }
    """
    files = {"web/lib.ts": lib, "web/index.ts": "export * from './lib';", "web/a.ts": source}
    assert limits(files) == {f"web/a.ts:<module>/{subject}": ["25"]}


@pytest.mark.parametrize(
    ("source", "target"),
    [
        ("from app.caps import WAIT\nget(timeout=WAIT)", "app/caps.py:WAIT"),
        ("from app.api import PAUSE\nget(timeout=PAUSE)", "app/caps.py:WAIT"),
        ("from app import caps\nget(timeout=caps.Slow.WAIT)", "app/caps.py:Slow.WAIT"),
        ("from app.caps import CAPS\nget(n=CAPS['max_jobs'])", "app/caps.py:CAPS.max_jobs"),
        ("from app.caps import max_rows\nrows[:max_rows]", "app/caps.py:max_rows"),
        ("from django.conf import settings\nrows[: settings.PAGE]", "app/settings.py:PAGE"),
        (
            "from app.caps import Slow\nclass A(Slow):\n def f(self): get(timeout=self.WAIT)",
            "app/caps.py:Slow.WAIT",
        ),
    ],
)
def test_a_read_leads_to_its_constant(source, target):
    files = {
        "app/caps.py": "WAIT = 5\nmax_rows = 9\nCAPS = {'max_jobs': 2}\nclass Slow:\n WAIT = 50",
        "app/api.py": "from .caps import WAIT as PAUSE",
        "app/settings.py": "PAGE = 20",
    }
    assert read_by(files | {"app/a.py": source}, "app/a.py") == [target]


def test_imports_that_go_in_a_circle_link_nothing():
    files = {"app/a.py": "from app.b import *\nrows[:WAIT]", "app/b.py": "from app.a import *"}
    assert read_by(files | {"app/c.py": "WAIT = 5"}, "app/a.py") == []


@pytest.mark.parametrize(
    ("call", "setting"),
    [('number("TIMEOUT", "30")', "ACME_TIMEOUT"), ('seconds("TTL", default=30)', "ACME_TTL")],
)
def test_the_projects_own_helper_makes_a_figure_an_operators(call, setting):
    files = {"app/cfg.py": ENV, "app/a.py": f"from app.cfg import *\nWAIT = {call}"}
    [site] = resolved(files).at("app/a.py:WAIT").sites
    assert (site.shape, site.figure) == ("environment", "30")
    assert (site.control, site.setting) == ("operator", setting)


def test_so_does_one_in_typescript():
    files = {
        "cfg.ts": "export function num(key: string, d: number) { return +(process.env[key] ?? d) }",
        "a.ts": "import { num } from './cfg';\nexport const WAIT = num('WAIT_MS', 30);",
    }
    [site] = resolved(files).at("a.ts:WAIT").sites
    assert (site.shape, site.figure, site.unit) == ("environment", "30", "ms")
    assert (site.control, site.setting) == ("operator", "WAIT_MS")


@pytest.mark.parametrize(
    ("files", "constant"),
    [
        ({"a.py": "class A:\n  WAIT = 5\n  def f(self, timeout=WAIT): ..."}, "a.py:A.WAIT"),
        ({"a.ts": "const WAIT = 9\nclass A { static WAIT = 5; timeout = WAIT }"}, "a.ts:WAIT"),
        (
            {
                "web/a.ts": "import { WAIT } from '.'\nget({ timeout: WAIT })",
                "web/index.ts": "export const WAIT = 5",
            },
            "web/index.ts:WAIT",
        ),
    ],
)
def test_a_name_reads_the_constant_that_its_language_would(files, constant):
    assert read_by(files, next(iter(files))) == [constant]
