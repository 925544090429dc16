"""An input against the column that it is stored in, and an upload against the proxy."""

import pytest

MODELS = """\
from django.db import models
class Shelf(models.Model):
    title = models.CharField(max_length=60)
"""
TABLES = """\
from sqlalchemy import Column, ForeignKey, String
class Shelf(Base):
    title = Column(String(60))
    owner = Column(String(36), ForeignKey("owners.id"))
"""
FORM = """\
from django import forms
from models import Shelf
class In(forms.Form):
    title = forms.CharField(max_length=90)
def view(request):
    form = In(request.POST)
    Shelf.objects.create(title=form.cleaned_data["title"])
"""
SCHEMA = """\
from pydantic import BaseModel, Field
from models import Shelf
class In(BaseModel):
    title: str
def view(body: In):
    return Shelf(title=body.title)
"""
SERIALIZER = """\
from rest_framework import serializers, viewsets
from models import Shelf
class In(serializers.ModelSerializer):
    title = serializers.CharField()
    class Meta:
        model = Shelf
        fields = ["title"]
class View(viewsets.ModelViewSet):
    serializer_class = In
"""
WTFORM = """\
from wtforms import Form, StringField, validators
from models import Shelf
class In(Form):
    title = StringField("Title", [validators.Length(max=90)])
def view(shelf):
    form = In()
    shelf.title = form.title.data
"""
FORM_VIEW = FORM.replace(
    "def view(request):\n    form = In(request.POST)\n",
    "class View(FormView):\n    form_class = In\n    def form_valid(self, form):\n    ",
)
VALIDATED = """\
def validate(text):
    assert len(text) < 60
def view(body: In):
    validate(body.title)
"""
ONLY_ONE_TEXT = """\
    title = body.title
    if title == "all":
        return Shelf(title=title)
"""
INHERITED = """\
from sqlmodel import Field, SQLModel
class ShelfBase(SQLModel):
    title: str = Field(max_length=60)
class Shelf(ShelfBase, table=True): pass
"""
HELPER = (
    SCHEMA.replace("Shelf(title=body.title)", "keep(body.title)")
    + "def keep(text): Shelf(title=text)"
)


@pytest.mark.parametrize(
    ("models", "api"),
    [
        (MODELS, FORM),
        (MODELS, SERIALIZER),
        (MODELS, FORM_VIEW),
        (MODELS, SERIALIZER.partition("class View")[0] + "def view(a): In(data=a).save()"),
        (INHERITED, SCHEMA.replace("Shelf(title=body.title)", "Shelf.model_validate(body)")),
        (TABLES, WTFORM),
        (TABLES, SCHEMA),
        (TABLES, HELPER),
        (TABLES, SCHEMA.replace("title=body.title", "**body.model_dump()")),
        (TABLES, SCHEMA.replace("title: str", "title: str | None = Field(max_length=61)")),
    ],
)
def test_an_input_that_is_wider_than_its_column(audit, models, api):
    assert audit({"models.py": models, "api.py": api}) == ["too-wide api.py:4 models.py:3"]


@pytest.mark.parametrize(
    ("models", "api", "old", "new"),
    [
        (MODELS, FORM, "90", "60"),
        (MODELS, FORM, '["title"])', '["title"][:60])'),
        (MODELS, FORM, "max_length=90", "validators=[short]"),
        (MODELS, FORM, '["title"])', '["title"]).full_clean()'),
        (MODELS, SERIALIZER, "CharField()", "CharField(read_only=True)"),
        (MODELS, SERIALIZER, "ModelViewSet", "ReadOnlyModelViewSet"),
        (MODELS, FORM, "    Shelf.objects", "    a = Shelf()\n    a.title[:60]\n    Shelf.objects"),
        (TABLES, WTFORM, "90", "60"),
        (TABLES, SCHEMA, "Shelf(title=body.title)", "body.title"),
        (TABLES, SCHEMA, "Shelf(title=", "Shelf(owner="),
        (TABLES, SCHEMA, "    return", "    assert len(body.title) < 60\n    return"),
        (TABLES, SCHEMA, "def view(body: In):\n", VALIDATED),
        (TABLES, SCHEMA, "    return Shelf(title=body.title)", ONLY_ONE_TEXT),
        (TABLES, SCHEMA, "title: str", 'title: str = Field(pattern="^a$")'),
    ],
)
def test_one_that_is_bounded_or_not_stored_there(audit, models, api, old, new):
    assert old in api
    assert audit({"models.py": models, "api.py": api.replace(old, new)}) == []


PRISMA = """\
model Link {
  slug   String @db.VarChar(40)
  teamId String @db.VarChar(36)
  team   Team   @relation(fields: [teamId], references: [id])
}
"""
ROUTE = """\
import { z } from "zod";
const schema = z.object({ slug: z.string(), teamId: z.string() });
export async function POST(request) {
  const { slug, teamId } = schema.parse(await request.json());
  await prisma.link.create({ data: { slug, teamId } });
}
"""


def test_zod_against_prisma(audit):
    files = {"schema.prisma": PRISMA, "route.ts": ROUTE}
    assert audit(files) == ["too-wide route.ts:2 schema.prisma:2"]
    assert audit({"route.ts": ROUTE.replace("z.string(),", "z.string().max(40),")}) == []


@pytest.mark.parametrize(
    ("path", "size", "expected"),
    [
        ("nginx.conf", "4m", ["too-wide nginx.conf:1 app.py:3"]),
        ("nginx.conf", "8m", []),
        ("nginx.conf", "0", []),
        ("dev/nginx.conf", "4m", []),
    ],
)
def test_an_upload_against_its_proxy(audit, path, size, expected):
    app = (
        'from flask import Flask\napp = Flask("a")\napp.config["MAX_CONTENT_LENGTH"] = 8 * 1024**2'
    )
    proxy = f"server {{ client_max_body_size {size}; location / {{ proxy_pass http://web; }} }}"
    assert audit({"app.py": app, path: proxy}) == expected


def test_text_that_is_stored_twice_is_one_defect(audit):
    models = f"{MODELS}    copy = models.CharField(max_length=50)"
    api = SCHEMA.replace("body.title", "body.title, copy=body.title")
    assert audit({"models.py": models, "api.py": api}) == ["too-wide api.py:4 models.py:4"]


def test_sqlite_holds_text_of_any_length(audit):
    settings = 'DATABASES = {"default": {"ENGINE": "django.db.backends.sqlite3"}}'
    assert audit({"models.py": MODELS, "api.py": FORM, "settings.py": settings}) == []
    assert audit({"requirements.txt": "psycopg"}) == ["too-wide api.py:4 models.py:3"]
