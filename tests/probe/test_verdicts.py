"""What `probe` loosens, and which tests it credits."""

import pytest

SHAPES = """
import asyncio, time
from datetime import timedelta
from pydantic import BaseModel, Field

MAX_BODY = 10
MIN_PASSWORD_LENGTH = 8
MAX_AGE = timedelta(hours=1)
MAX_UNTESTED = 7

def upload(body):
    if len(body) > MAX_BODY:
        raise ValueError("too large")
    if body.count("x") > MAX_UNTESTED:
        raise ValueError("too many")
def sign_up(password):
    if len(password) < MIN_PASSWORD_LENGTH:
        raise ValueError("too short")
def is_stale(made, now):
    return made < now - MAX_AGE
def preview(text):
    return "é" + text[:20]
def page(rows, limit=25):
    return rows[:limit]
def fetch(client):
    for attempt in range(3):
        try:
            return client.get("/", timeout=30)
        except OSError:
            pass
async def wait(work):
    return await asyncio.wait_for(work, timeout=0.05)
class Note(BaseModel):
    title: str = Field(max_length=40)
    body: str = Field(max_length=400)
"""
SHAPES_TESTS = """
import asyncio, datetime
from unittest.mock import Mock

def test_body():
    with pytest.raises(ValueError):
        app.upload("a" * (app.MAX_BODY + 1))
def test_small_body():
    app.upload("a")
def test_password():
    with pytest.raises(ValueError):
        app.sign_up("short")
def test_stale():
    now = datetime.datetime.now()
    assert app.is_stale(now - app.MAX_AGE * 2, now)
def test_preview():
    assert len(app.preview("a" * 99)) == 21
def test_page():
    assert len(app.page([0] * 99)) == 25
def test_attempts():
    client = Mock(**{"get.side_effect": OSError})
    app.fetch(client)
    assert client.get.call_count == 3
def test_timeout():
    app.fetch(client := Mock())
    client.get.assert_called_with("/", timeout=30)
def test_wait():
    with pytest.raises(TimeoutError):
        asyncio.run(app.wait(asyncio.sleep(0.5)))
def test_title():
    with pytest.raises(ValueError):
        app.Note(title="a" * 41, body="")
"""


@pytest.mark.parametrize("arguments", [[], ["--", "-n2", "-x"]])
def test_each_shape_is_loosened_where_it_is_applied(probe, arguments):
    assert probe(SHAPES, SHAPES_TESTS, *arguments) == {
        "MAX_BODY": "test_body",
        "MIN_PASSWORD_LENGTH": "test_password",
        "MAX_AGE": "test_stale",
        "MAX_UNTESTED": "unnoticed",
        "preview/text": "test_preview",
        "page/limit": "test_page",
        "fetch/attempt": "test_attempts",
        "fetch/client.get.timeout": "test_timeout",
        "wait/asyncio.wait_for.timeout": "test_wait",
        "Note.title": "test_title",
        "Note.body": "unnoticed",
    }


CUT = "MAX_ROWS = 5\ndef page(rows):\n    return rows[:MAX_ROWS]\n"
IS_CUT = "len(app.page([0] * 9)) == 5"


def test_a_test_of_the_constant_alone_notices_nothing(probe):
    assert probe(CUT, "def test_a():\n    assert app.MAX_ROWS == 5") == {"MAX_ROWS": "unnoticed"}


def test_tests_that_fail_anyway_or_now_and_then_are_not_credited(probe, tmp_path):
    tests = f"""
    from pathlib import Path
    def test_sound():
        pass
    def test_broken():
        assert app.page([0] * 9) == []
    def test_flaky():
        app.page([])
        runs = Path({str(tmp_path / "runs")!r})
        runs.write_text(runs.read_text() + "x" if runs.exists() else "x")
        assert len(runs.read_text()) % 2 == 0
    """
    assert probe(CUT, tests) == {"MAX_ROWS": "unnoticed"}


def test_a_test_that_passes_only_once_in_a_process_is_credited(probe):
    tests = f"seen = []\ndef test_a():\n    seen.append(0)\n    assert seen == [0] and {IS_CUT}"
    assert probe(CUT, tests) == {"MAX_ROWS": "test_a"}


def test_a_limit_that_is_read_once_and_kept(probe):
    app = """
    import functools
    MAX_ROWS = 5
    @functools.cache
    def first():
        return list(range(9))[:MAX_ROWS]
    """
    tests = "def test_a():\n    app.first()\ndef test_b():\n    assert len(app.first()) == 5"
    assert probe(app, tests) == {"MAX_ROWS": "test_b"}


def test_limits_of_an_import_are_told_apart_even_within_one_test(probe):
    fields = "".join(f"    f{index}: str = Field('', max_length=9)\n" for index in range(7))
    tests = """
    def refuses(field):
        with pytest.raises(ValueError):
            app.Form(**{field: "a" * 10})
    def test_one():
        refuses("f0")
    def test_two():
        refuses("f1"), refuses("f4")
    """
    found = probe("from pydantic import BaseModel, Field\nclass Form(BaseModel):\n" + fields, tests)
    noticed = {limit: tests for limit, tests in found.items() if tests != "unnoticed"}
    assert noticed == {"Form.f0": "test_one", "Form.f1": "test_two", "Form.f4": "test_two"}


def test_two_limits_that_cover_for_each_other_are_both_unnoticed(probe):
    app = CUT.replace("[:MAX_ROWS]", "[:MAX_ROWS][:MAX_SHOWN]") + "MAX_SHOWN = 5\n"
    found = probe(app, f"def test_a():\n    assert {IS_CUT}")
    assert found == {"MAX_ROWS": "unnoticed", "MAX_SHOWN": "unnoticed"}


def test_one_limit_that_fails_most_tests_does_not_hide_another(probe, monkeypatch):
    monkeypatch.setattr("pytest_limits.probing.crediting.MAX_TESTS_IN_A_BATCH", 3)
    tests = f"""
    @pytest.mark.parametrize("case", range(10))
    def test_many(case):
        assert {IS_CUT}
    def test_rare():
        assert app.head("a" * 9) == "aaa"
    """
    found = probe(CUT + "MAX_HEAD = 3\ndef head(text):\n    return text[:MAX_HEAD]\n", tests)
    assert found == {"MAX_ROWS": "test_many[0] test_many[4] test_many[8]", "MAX_HEAD": "test_rare"}


def test_a_subtest_and_a_subprocess_notice_too(probe):
    tests = f"""
    import subprocess, sys, unittest
    class TestPage(unittest.TestCase):
        def test_sub(self):
            with self.subTest():
                self.assertTrue({IS_CUT})
    def test_child():
        subprocess.run([sys.executable, "-c", "import app; assert {IS_CUT}"], check=True)
    """
    assert probe(CUT, tests) == {"MAX_ROWS": "TestPage::test_sub test_child"}


def test_a_limit_that_breaks_an_import_is_set_aside(probe):
    app = CUT + "MAX_KEY_CHARS = 4\nassert len(__file__[:MAX_KEY_CHARS]) < len(__file__)\n"
    found = probe(app, f"def test_a():\n    assert {IS_CUT}")
    assert found == {"MAX_ROWS": "test_a", "MAX_KEY_CHARS": "loosening it breaks an import"}


@pytest.mark.usefixtures("impatient")
def test_a_limit_that_hangs_a_test_is_set_aside(probe):
    app = """
    MAX_STEPS = 9
    def spin():
        steps = 0
        while steps < MAX_STEPS:
            steps += 1
    """
    app = CUT + app.replace("\n    ", "\n")
    found = probe(app, f"def test_a():\n    app.spin()\ndef test_b():\n    assert {IS_CUT}")
    assert found == {
        "MAX_ROWS": "test_b",
        "MAX_STEPS": "loosening it makes test_app.py::test_a hang or crash",
    }


def test_what_cannot_be_loosened_says_why(probe, repo):
    repo.write("nginx.conf", "client_max_body_size 1m;")
    app = """
    import requests, time
    RETRY_DELAY_S = 2
    def fetch():
        time.sleep(RETRY_DELAY_S)
        requests.get("/")
    """
    assert probe(app, "") == {
        "client_max_body_size": "it is not in Python",
        "RETRY_DELAY_S": "the source does not show which way is looser",
        "fetch/requests.get.timeout": "it is a library's default, or is turned off",
    }


def test_a_name_inside_arithmetic_goes_by_its_own_words(probe):
    app = """
    MAX_ROWS_PER_PAGE = 5
    def pages(rows, most):
        return min(most, rows // MAX_ROWS_PER_PAGE)
    """
    tests = "def test_none():\n    assert app.pages(0, 9) == 0\n"
    tests += "def test_two():\n    assert app.pages(10, 9) == 2\n"
    assert probe(app, tests) == {"MAX_ROWS_PER_PAGE": "test_two"}


KEPT = "from collections import deque\nRECENT = deque(maxlen=2)\nMAX_ROWS = 5\nseen = []\n"
KEEPS_TWO = "app.RECENT.extend('abc')\n    assert len(app.RECENT) == 2"


def test_a_test_that_needs_an_earlier_one_is_not_credited(probe):
    tests = f"def test_a():\n    {KEEPS_TWO}\n    app.seen.append(1)\n"
    tests += "def test_b():\n    assert app.seen\n"
    assert probe(KEPT, tests)["RECENT/deque.maxlen"] == "test_a"


@pytest.mark.parametrize("order", [1, -1])
def test_nor_is_one_that_fails_because_its_neighbour_did(probe, order):
    tests = [
        "def test_a():\n    app.seen.append(1)\n    " + KEEPS_TWO + "\n    app.seen.clear()\n",
        "def test_b():\n    assert not app.seen\n",
    ]
    assert probe(KEPT, "".join(tests[::order]))["RECENT/deque.maxlen"] == "test_a"


def test_a_bound_below_zero_and_a_cut_from_the_end_are_loosened_too(probe):
    app = """
    MAX_DEGREES = -18
    def store(degrees):
        if degrees > MAX_DEGREES:
            raise ValueError("too warm")
    def tail(log_lines):
        return log_lines[-50:]
    """
    tests = """
    def test_cold():
        app.store(-20)
    def test_warm():
        with pytest.raises(ValueError):
            app.store(4)
    def test_short():
        assert len(app.tail([0] * 9)) == 9
    def test_long():
        assert len(app.tail([0] * 99)) == 50
    """
    assert probe(app, tests) == {"MAX_DEGREES": "test_warm", "tail/log_lines": "test_long"}


def test_a_crash_on_the_loosened_value_is_no_notice(probe):
    app = "MIN_BATCH_SIZE = 5\ndef batches(n):\n    return n // max(n // 100, MIN_BATCH_SIZE)\n"
    found = probe(app, "def test_a():\n    app.batches(7)")
    assert found["MIN_BATCH_SIZE"].endswith("some arithmetic in test_app.py::test_a")


def test_a_script_is_beyond_reach(probe):
    tests = "import subprocess, sys\n"
    tests += "def test_a():\n    subprocess.run([sys.executable, 'app.py'], check=True)"
    found = probe(CUT + "if __name__ == '__main__':\n    page([])\n", tests)
    assert found == {"MAX_ROWS": "a test runs its file as a script, and not by import"}


def test_a_limit_is_not_credited_with_the_tests_of_another_that_shares_its_helper(probe):
    app = """
    def cut(rows, limit):
        return rows[:limit]
    def page(rows, page_limit=5):
        return cut(rows, page_limit)
    def feed(rows, feed_limit=7):
        return cut(rows, feed_limit)
    """
    found = probe(app, f"def test_a():\n    assert {IS_CUT}")
    assert found == {"page/page_limit": "test_a", "feed/feed_limit": "unnoticed"}


def test_a_timeout_that_is_handed_on_grows_only_once(probe):
    app = """
    FETCH_TIMEOUT = 2
    def fetch(http):
        return _get(http, timeout=FETCH_TIMEOUT)
    def _get(http, timeout):
        return http.get("/", timeout=timeout)
    """
    tests = """
    from unittest.mock import Mock
    @pytest.mark.parametrize("most", [2, 7])
    def test_a(most):
        app.fetch(http := Mock())
        assert http.get.call_args.kwargs["timeout"] <= most
    """
    assert probe(app, tests) == {"FETCH_TIMEOUT": "test_a[2]"}
