from support import found


def test_a_positional_argument_of_a_function_in_the_same_file():
    source = """
        def cut(text, limit, column): ...
        class C:
            def __init__(self, name, timeout): ...
            def send(self, retries): ...
            def f(self):
                cut(a, 300, 7), C("x", 5), self.send(2)
    """
    assert found(source) == [
        "argument C.f/cut.limit = 300",
        "argument C.f/C.timeout = 5",
        "argument C.f/send.retries = 2",
    ]


def test_a_cache_that_can_hold_only_one_result_is_no_limit():
    assert found("@lru_cache(maxsize=1)\ndef f(): ...") == []
    assert found("@lru_cache(maxsize=1)\ndef f(a): ...") == ["argument f/lru_cache.maxsize = 1"]
