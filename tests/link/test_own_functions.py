"""The project's own function outranks a library's of the same name."""

import pytest


@pytest.mark.parametrize(
    ("method", "parameter", "in_redis", "in_the_project"),
    [("xtrim", "color", True, False), ("zrangebyscore", "max_rows", False, True)],
)
def test_its_own_parameter_decides_whether_a_number_is_a_limit(
    repo, method, parameter, in_redis, in_the_project
):
    def is_limit(source):
        repo.write("a.py", source)
        [site] = repo.json("explain", "a.py:3")["sites"]
        return site["decision"] == "limit"

    caller = f"class Store:\n    def draw(self):\n        self.{method}('a', 7)\n"
    assert is_limit(caller) == in_redis
    assert is_limit(f"{caller}    def {method}(self, name, {parameter}): ...\n") == in_the_project
