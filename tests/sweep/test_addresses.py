"""Addresses are part of the stored format. These must hold on every version of Python."""

from textwrap import dedent

import pytest

from support import found

SOURCE = """
    POOL = make_pool(max_size=5)
    socket.setdefaulttimeout(10)

    class Client:
        class Config:
            MAX_ROWS = 50

        @retry(max_attempts=3)
        async def fetch(self, url, retries=2):
            def trimmed(response):
                return f"{url!r:>{width}} {response.json()['error'][:0x100]}"

            await self.session.get(url, params={"a": 1}, timeout=30)
            await self.session.get(other(url), timeout=30)
            if len((await read(url)).body) > 1_000:
                raise TooLarge
"""
GOLDEN = [
    "argument POOL/make_pool.max_size = 5",
    "argument <module>/socket.setdefaulttimeout = 10",
    "constant Client.Config.MAX_ROWS = 50",
    "argument Client.fetch/retry.max_attempts = 3",
    "default Client.fetch/retries = 2",
    "slice Client.fetch.trimmed/response.json.error = first=256",
    "argument Client.fetch/session.get.timeout = 30",
    "argument Client.fetch/session.get.timeout = 30",
    "guard Client.fetch/len(read.body) = > 1_000",
]


def test_golden():
    assert found(SOURCE) == GOLDEN


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("(url, params=", "(  # A comment.\n url,\n\n params="),
        ("        if len", "        unrelated(3, 'x')\n        if len"),
        ("retries=2", "\n retries\n =\n (2),\n"),
        ("\n", "\r\n"),
    ],
)
def test_layout_and_unrelated_statements_change_nothing(old, new):
    assert found(dedent(SOURCE).replace(old, new).encode()) == GOLDEN
