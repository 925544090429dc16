import pytest

from support import found

HEAD = """
import annotated_types as at
import sqlalchemy as sa
from pydantic import Field as F
class M:
    """

MATCHES = [
    ("k: int = Field(default=3, ge=1, le=10)", ["schema M.k = default=3, ge=1, le=10"]),
    ("k: int = Field(3, lt=10)", ["schema M.k = default=3, lt=10"]),
    ("k: int = F(le=10)", ["schema M.k = le=10"]),
    ("k: Annotated[int, Field(le=10)] = 3", ["schema M.k = default=3, le=10"]),
    ("k: conint(gt=0, le=9)", ["schema M.k = gt=0, le=9"]),
    (
        "k: Annotated[str, StringConstraints(max_length=5)] | None = None",
        ["schema M.k = max_length=5"],
    ),
    ("k: Annotated[int, at.Gt(3), at.Le(9)]", ["schema M.k = gt=3, le=9"]),
    ("k: Annotated[str, at.Len(2, 9)]", ["schema M.k = min_length=2, max_length=9"]),
    (
        "k: list[constr(max_length=5)] = Field(max_length=9)",
        ["schema M.k = items.max_length=5, max_length=9"],
    ),
    ("k: int = Field(le=sys.maxsize)", ["schema M.k = le=sys.maxsize"]),
    ("k: int = Field(default=5, le=MAX_ROWS)", ["schema M.k = default=5, le=MAX_ROWS"]),
    (
        "max_jobs: int | None = Field(default=None, ge=1)",
        ["schema M.max_jobs = default=None, ge=1"],
    ),
    ('def get(self, q: str = Query("", max_length=50)): ...', ["schema M.get/q = max_length=50"]),
    ("k = models.CharField(max_length=30)", ["schema M.k = max_length=30"]),
    (
        "k = models.IntegerField(default=2, validators=[MaxValueValidator(9)])",
        ["schema M.k = default=2, le=9"],
    ),
    (
        "k = serializers.ListField(child=serializers.IntegerField(max_value=9), max_length=3)",
        ["schema M.k = max_length=3, items.max_value=9"],
    ),
    ("k = mapped_column(sa.String(50), nullable=False)", ["schema M.k = length=50"]),
    ("k = Column(Numeric(10, 2))", ["schema M.k = max_digits=10"]),
    ('t = Table("t", meta, Column("name", sa.String(length=40)))', ["schema M.t/name = length=40"]),
    ("k = fields.Str(validate=validate.Length(min=2, max=9))", ["schema M.k = min=2, max=9"]),
    (
        "k = fields.Int(load_default=3, validate=[validate.Range(0, 9)])",
        ["schema M.k = default=3, min=0, max=9"],
    ),
    (
        "k: int = attrs.field(default=3, validator=attrs.validators.le(9))",
        ["schema M.k = default=3, le=9"],
    ),
    ("k: Annotated[int, msgspec.Meta(ge=5)]", ["schema M.k = ge=5"]),
    (
        'S = {"properties": {"name": {"type": "string", "maxLength": 80}}}',
        ["schema M.S.name = maxLength=80"],
    ),
    (
        'S = {"type": "integer", "default": 2, "minimum": 0, "maximum": 5}',
        ["schema M.S = default=2, minimum=0, maximum=5"],
    ),
]
NEAR_MISSES = [
    "k: int = Field(ge=0)",
    "k: str = Field(min_length=1)",
    "k: float = Field(default=0.5, gt=0)",
    "k: int = Field(le=MAX_ROWS)",
    "k: int = Field(ge=1, le=MAX_ROWS)",
    "k = Column(BINARY(16))",
    "k = Text(12)",
    'S = {"type": "string", "minLength": 1}',
]


@pytest.mark.parametrize(("source", "expected"), MATCHES)
def test_matches(source, expected):
    assert found(HEAD + source) == expected


@pytest.mark.parametrize("source", NEAR_MISSES)
def test_near_misses(source):
    assert found(HEAD + source) == []
