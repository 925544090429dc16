"""Whatever is edited, a run with the cache knows just what one without it knows."""

import json
import shutil
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from pytest_limits.gate import Survey
from pytest_limits.repository.project import Project
from pytest_limits.scan.sweep.run import SweepOptions

SETTINGS = "from pydantic_settings import BaseSettings\n"

# Each version of a file changes what another's sites are linked to, or what is compared.
# None is no file.
IMPORTS = {
    "caps.py": [
        "SIZE = 80",
        "SIZE = 90",
        "\n\nSIZE = 80",
        "from other import *",
        "SIZE = 'a'",
        None,
    ],
    "other.py": ["SIZE = 7", "SIZE = 7  # NOT_A_LIMIT: a test", "SIZE = 7\n# NOT_A_LIMIT: a test"],
    "app/caps.py": [None, "SIZE = 300"],
    "app/__init__.py": [None, ""],
    "app/use.py": [
        "from caps import SIZE\ndef f(): send(a[:SIZE])",
        "from caps import SIZE\ndef f(): print(SIZE)",
        None,
    ],
    "settings.py": [None, "PAGE_ROWS = 25", "PAGES = 25"],
    "view.py": ["from django.conf import settings\ndef f(): send(a[: settings.PAGE_ROWS])"],
}
FLOW = {
    "tools.py": [
        "def cut(text, width): return text[:width]",
        "def cut(text, max_chars): ...",
        "from fetching import fetch\ndef cut(text, width): fetch(width)",
        None,
    ],
    "fetching.py": ["def fetch(wait): get(timeout=wait)", "def fetch(wait): print(wait)"],
    "caller.py": [
        "from tools import cut\nMAX_TITLE = 65\ndef f(tool): cut(a, MAX_TITLE), tool.tidy(40)",
        "from tools import cut\ndef f(tool): cut(a, 65), send(b[: plan.max_seats])",
    ],
    "tidy.py": [
        None,
        "class Tool:\n    def tidy(self, max_chars): ...",
        "class Tool:\n    def tidy(self, colour): ...",
    ],
    "plans.py": [None, "class Plan:\n    max_seats = 5", "class Plan:\n    seats = 5"],
    "gold.py": ["from plans import Plan\nclass Gold(Plan):\n    max_seats = 50", None],
}
VARIABLES = {
    "base.py": ["class Base(BaseModel):\n    max_jobs: int = 4", None],
    "renamed.py": ["from base import Base as Parent", "from library import Parent"],
    "conf.py": [
        f"{SETTINGS}from renamed import Parent\nclass Conf(Parent, BaseSettings): ...",
        f"{SETTINGS}from base import Base\nclass Conf(BaseSettings):\n    group: Base",
        None,
    ],
    "prod.py": [
        None,
        "from conf import Conf\nclass Prod(Conf):\n    model_config = {'env_prefix': 'P_'}",
    ],
    "made.py": [None, "from conf import Conf\nconf = Conf()", "conf = Conf(_env_prefix='X_')"],
    ".env.example": ["MAX_JOBS=8", "P_MAX_JOBS=many", None],
}
DEFECTS = {
    "tables.py": ["", "class Shelf(Base):\n    title = Column(String(60))"],
    "schemas.py": [
        "from pydantic import BaseModel\nclass In(BaseModel):\n    title: str",
        "from pydantic import BaseModel\nclass In(BaseModel):\n    title: int",
    ],
    "views.py": [
        "from schemas import In\nfrom tables import Shelf\ndef f(a: In): Shelf(title=a.title)",
        "from schemas import In\nfrom tables import Shelf\ndef f(a: In): Shelf(title=a)",
        None,
    ],
    "waits.py": ["WAIT_MS = 30000", "WAIT_MS = 30000  # 5 minutes", None],
    "sleeper.py": ["", "import time\nfrom waits import WAIT_MS\ndef f(): time.sleep(WAIT_MS)"],
}
DOCUMENTS = {
    "a.py": ["MAX_A = 1", "MAX_A = 4"],
    "test_a.py": ["def test_a(): get(timeout=5)", "def helper(): get(timeout=5)"],
    "a.md": ["", "A <!-- limits:figure a.py:MAX_A -->1<!-- limits:end -->"],
    "guide.md": [None, "`MAX_A` defaults to 1.", "`MAX_A` defaults to 4."],
    "proxy.vcl": ["wait 30", "wait 60"],
}
INVENTORY = """
    [sweep]
    languages = ["python", "config"]
    exclude_if = { test = ["test_*.py"] }
    [unswept.proxy]
    figure = 30
    path = "proxy.vcl"
    contains = "wait 30"
    why = "Because."
"""


def put(repo, path, text):
    Path(path).unlink(missing_ok=True) if text is None else repo.write(path, text)


def all_that_is_known(*, use_cache):
    limits = Survey.take(Project.find(Path.cwd()), SweepOptions(use_cache)).limits
    sites = [site for path in limits.sweep.files for site in limits.sites_in(path)]
    rows = [site._replace(record=None) for site in (*sites, *limits.decisions.notable)]
    return json.dumps(rows, default=str, indent=1)


@pytest.mark.usefixtures("in_parts")
@pytest.mark.parametrize("versions", [IMPORTS, FLOW, VARIABLES, DEFECTS, DOCUMENTS])
@settings(max_examples=25)
@given(data=st.data())
def test_no_shortcut_changes_a_verdict(repo, versions, data):
    for old in repo.root.iterdir():
        shutil.rmtree(old) if old.is_dir() else old.unlink()
    for path, texts in (DOCUMENTS | versions).items():
        put(repo, path, texts[0])
    has_page = versions is DOCUMENTS and data.draw(st.booleans())
    repo.inventory(INVENTORY + ('    [page]\n    documents = ["a.md"]' if has_page else ""))
    repo.run("update", "--inherit")
    assert repo.run("check").status == 0
    edits = st.sampled_from([(path, text) for path in versions for text in versions[path]])
    steps = st.tuples(st.lists(edits, min_size=1, max_size=2), st.booleans())
    for changes, is_adopted in data.draw(st.lists(steps, min_size=4, max_size=8)):
        for path, text in changes:
            put(repo, path, text)
        assert repo.run("check") == repo.run("check", "--no-cache")
        assert all_that_is_known(use_cache=True) == all_that_is_known(use_cache=False)
        if is_adopted:
            repo.run("update", "--inherit", "--prune", "--why", "It is meant.")
            assert repo.run("check") == repo.run("check", "--no-cache")
