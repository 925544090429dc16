"""What a file's record offers to other files: imports, functions, classes and helpers."""

from support import resolved
from tables import examples


def record(source, suffix=".py"):
    return resolved({f"a{suffix}": source}).sweep.records[f"a{suffix}"]


def test_each_imported_name_says_where_it_comes_from():
    source = """
        import a.b, c.d as e
        from ..f import g as h
        from . import i
        from j import *
    """
    offered = record(source).definitions
    assert offered.imports == {"a": "a:", "e": "c.d:", "h": "..f:g", "i": ".:i"}
    assert offered.star_imports == ["j"]


@examples("""
    def f(a, /, b, *c, d): ...                      → f(a b)
    def f(self, a): ...                             → f(a)
    def f(cls, a): ...                              → f(a)
    class A:
        def f(me, a): ...                           → A.f(a)
    class A:
        @staticmethod
        def f(a, b): ...                            → A.f(a b)
    def f(a):
        def g(b): ...                               → f(a)
    try: ...
    except E:
        def f(a): ...
    else:
        def g(a): ...
    finally:
        def h(a): ...                               → f(a); g(a); h(a)
    match a:
        case b:
            def f(a): ...                           → f(a)
    def f(a): ...
    def f(a): ...                                   → f(a)
    def f(a): ...
    def f(b): ...                                   → f()
    class f: ...
    def f(a): ...                                   → f()
    @typing.overload
    def f(b): ...
    @cache
    def f(a): ...                                   → f(a)
    @dataclass(frozen=True)
    class A: a: int; B = c; d: ClassVar[int]; e: int    → A(a e)
    class A(typing.NamedTuple): a: int              → A(a)
    @dataclass
    class A(Base): a: int                           →
    @dataclass
    class A: ...                                    →
    class A: a: int                                 →
    @dataclass
    class A:
        a: int
        def __init__(self, b): ...                  → A(a); A.__init__(b)
""")
def test_each_function_offers_its_positional_parameters(source, expected):
    functions = record(source).definitions.functions
    assert [f"{name}({parameters})" for name, parameters in functions.items()] == expected


def test_a_method_of_typescript_has_no_parameter_for_its_object():
    assert record("class A { f(a, b) {} }", ".ts").definitions.functions == {"A.f": "a b"}


def test_a_class_offers_its_bases_and_an_object_its_class():
    source = "class A(b.B, C[T]): ...\nd = e.Made()\nf = make()\ng = Made\nh.i = Made()\nMade()"
    offered = record(source).definitions
    assert (offered.classes, offered.instances) == ({"A": ("b.B", "C")}, {"d": "e.Made"})


@examples("""
    def f(key, default): return int(getenv(key, default))       → key default
    def f(default, /, *, key): return os.environ[key]           → key default
    def f(key, fallback): return getenv("A_" + key)             → key fallback A_
    def f(key, default): return getenv(f"A_{key}")              → key default A_
    def f(key, default): return getenv(start + key)             →
    def f(key, default): return getenv(f"{start}{key}")         →
    def f(key, usual): return os.getenv(key, usual)             → key usual
    def f(key, usual): return getenv(key, usual)                → key usual
    def f(key, usual): return os.environ.get(key, usual)        → key usual
    def f(key, usual): return getenv(key) or usual              → key usual
    def f(key, usual): return usual if getenv(key) else a       → key usual
    def f(key, usual): return a if getenv(key) else usual       → key usual
    def f(key, usual):
        if a: return usual
        return getenv(key)                                      → key usual
    def f(key, usual): return getenv(key) and usual             →
    def f(key, usual): return getenv(key) or key                →
    def f(key, usual): return getenv(other, usual)              →
    def f(key, usual): return read(key, usual)                  →
    def f(default): return getenv(default)                      →
    def f(key, default): return a.read(key, default)            → key default a.read
    def f(self, key, default): return read("A_" + key)          → key default A_ read
    def f(key, default): return read(other, key)                →
""")
def test_a_helper_reads_the_variable_that_one_of_its_parameters_names(source, expected):
    helpers = record(source).definitions.helpers.values()
    assert [" ".join(filter(None, helper._replace(intake=None))) for helper in helpers] == expected
