"""A figure reads as its program takes it, and a default that bites has an entry."""

import pytest

from pytest_limits.scan.libraries.known_defaults import default_at
from pytest_limits.scan.libraries.project_defaults import project_defaults
from pytest_limits.scan.libraries.table import libraries, symptom_table

EXPRESS, JWT = 'import express from "express";\n', 'import jwt from "jsonwebtoken";\n'
QUOTA = "apiVersion: v1\nkind: ResourceQuota\nspec: {hard: {limits.memory: 2Gi}}"
INGRESS = "metadata: {annotations: {nginx.ingress.kubernetes.io/proxy-body-size: 8m}}"


def readings(repo, path, source):
    repo.write(path, source)
    return {row["address"]: row["reading"] for row in repo.json("list")["figures"]}


@pytest.mark.parametrize(
    ("path", "source", "name", "reading"),
    [
        ("postgresql.conf", "statement_timeout = 0", "timeout", "no limit"),
        ("php.ini", "[PHP]\npost_max_size = 0", "size", "no limit"),
        ("compose.yaml", "services: {web: {image: a, mem_limit: 0}}", "mem_limit", "no limit"),
        ("a.service", "[Service]\nTimeoutStopSec=0", "Sec", "no limit"),
        ("Procfile", "web: gunicorn a:app --timeout 0", "timeout", "no limit"),
        ("gunicorn.conf.py", "timeout = 0", "timeout", "no limit"),
        ("a.py", "from aiohttp import web\nweb.Application(client_max_size=0)", "size", "no limit"),
        ("postgresql.conf", "work_mem = 4096", "mem", "4 MiB"),
        ("postgresql.conf", "work_mem = 4MB", "mem", "4 MiB"),
        ("postgresql.conf", "statement_timeout = 5000", "timeout", "5 seconds"),
        ("redis.conf", "maxmemory 100MB", "memory", "100 MiB"),
        ("supervisord.conf", "[supervisord]\nlogfile_maxbytes=50MB", "bytes", "50 MiB"),
        ("php.ini", "[PHP]\npost_max_size = 8M", "size", "8 MiB"),
        ("a.service", "[Service]\nMemoryMax=512M", "Max", "512 MiB"),
        ("a.ts", EXPRESS + 'const L = "2mb";\nexpress.json({limit: L});', "limit", "2 MiB"),
        ("a.py", "import redis\nr.ltrim(k, -100, -1)", "", "the last 100"),
        ("a.ts", JWT + 'jwt.sign(u, k, {expiresIn: "120"});', "In", "120 ms"),
        (
            "a.py", "from sqlalchemy import create_engine\ncreate_engine(u, pool_size=0)", "size",
            "no limit",
        ),
        (
            "a.py",
            "from wtforms.validators import Length\nname = Field(validators=[Length(5, -1)])", "",
            "at least 5",
        ),
        ("a.py", "import aiohttp\naiohttp.ClientTimeout(connect=5)", "total", "no limit"),
        (
            "a.py", "import httpx\nhttpx.Limits(max_keepalive_connections=5)", "max_connections",
            "no limit",
        ),
        ("quota.yaml", QUOTA, "memory", "2 GiB"),
        ("ingress.yaml", INGRESS, "size", "8 MiB"),
    ],
)  # fmt: skip
def test_a_figure_reads_as_its_program_takes_it(repo, path, source, name, reading):
    found = readings(repo, path, source)
    assert [found[address] for address in found if address.endswith(name)] == [reading]


def test_minus_one_turns_off_a_locks_timeout_and_not_a_semaphores(repo):
    source = "import threading\nlock.acquire(timeout=-1)\nsemaphore.acquire(timeout=-1)"
    found = readings(repo, "a.py", source)
    assert [address for address in found if found[address] == "no limit"] == [
        "a.py:<module>/lock.acquire.timeout"
    ]


DJANGO, FLASK = 'ROOT_URLCONF = "urls"', "from flask import Flask\napp = Flask(__name__)"
CELERY, BOTO = "from celery import Celery\napp = Celery()", "import boto3\ns3 = boto3.client('s3')"
POD = """\
apiVersion: v1
kind: Pod
spec: {containers: [{name: web, image: a, livenessProbe: {httpGet: {path: /}}}]}
"""
PLAIN_INGRESS = "apiVersion: networking.k8s.io/v1\nkind: Ingress\nspec: {ingressClassName: nginx}"
DEFAULTS = [
    ("settings.py", DJANGO, "MEMORY_SIZE", "2,560 KiB"),
    ("settings.py", DJANGO, "NUMBER_FIELDS", "1,000 fields"),
    ("settings.py", DJANGO, "default.TIMEOUT", "5 minutes"),
    ("a.py", FLASK, "MAX_FORM_MEMORY_SIZE", "500,000 bytes"),
    ("a.py", FLASK, "MAX_CONTENT_LENGTH", "no limit"),
    ("a.py", "from fastapi import FastAPI\napp = FastAPI()", "max_part_size", "1 MiB"),
    ("a.py", "from aiohttp import web\napp = web.Application()", "client_max_size", "1 MiB"),
    ("a.py", CELERY, "max_retries", "3 retries"),
    ("a.py", CELERY, "visibility_timeout", "1 hour"),
    ("a.py", BOTO, "read_timeout", "1 minute"),
    ("a.py", BOTO, "max_pool_connections", "10 connections"),
    ("a.py", BOTO + "\ns3.list_objects_v2(Bucket=b)", "MaxKeys", "1,000 keys"),
    ("a.py", "from tenacity import retry\n@retry\ndef f(): pass", "stop", "no limit"),
    ("a.py", "from openai import OpenAI\nclient = OpenAI()", "timeout", "10 minutes"),
    ("a.py", "import asyncpg\nasyncpg.create_pool(u)", "max_size", "10 connections"),
    ("a.ts", 'import pg from "pg";\nnew pg.Pool();', "max", "10 connections"),
    ("a.py", "import uvicorn\nuvicorn.run(app)", "keep_alive", "5 seconds"),
    ("a.ts", 'import http from "http";\nhttp.createServer(f);', "keepAliveTimeout", "5 seconds"),
    ("a.ts", 'import { exec } from "child_process";\nexec(c);', "maxBuffer", "1 MiB"),
    ("a.ts", 'import Fastify from "fastify";\nFastify();', "bodyLimit", "1 MiB"),
    ("a.py", "import websockets\nwebsockets.serve(f)", "max_size", "1 MiB"),
    ("a.py", "import csv\ncsv.reader(f)", "field_size_limit", "131,072 characters"),
    ("a.ts", 'import axios from "axios";\naxios.get(u);', "timeout", "no limit"),
    (
        "a.py", "import requests\nsession = requests.Session()\nsession.get(u)", "timeout",
        "no limit",
    ),
    (
        "a.ts", 'import { DataTypes } from "sequelize";\ndefine({ url: DataTypes.STRING });',
        "url.length", "255 characters",
    ),
    ("nginx.conf", "server { location / { proxy_pass a; } }", "read_timeout", "1 minute"),
    ("ingress.yaml", PLAIN_INGRESS, "body-size", "1 MiB"),
    ("pod.yaml", POD, "timeoutSeconds", "1 second"),
    ("pod.yaml", POD, "GracePeriodSeconds", "30 seconds"),
    ("compose.yaml", "services: {web: {build: .}}", "grace_period", "10 seconds"),
]  # fmt: skip


@pytest.mark.parametrize(("path", "source", "name", "reading"), DEFAULTS)
def test_a_default_has_an_entry_and_find_says_what_it_does(repo, path, source, name, reading):
    found = readings(repo, path, source)
    [address] = [address for address in found if address.endswith(name)]
    assert found[address] == reading
    answer = repo.run("find", address).out
    assert "  Set by    " in answer
    assert "  Error  " in answer or "  Effect  " in answer
    if error := repo.json("find", address)["limits"][0]["error"]:
        assert address in repo.found(error.replace("{}", "7"))[:3]


def test_a_frameworks_default_is_one_entry_until_any_file_sets_it(repo):
    repo.write("b.py", FLASK)
    repo.adopt(FLASK)
    assert [key for key in repo.entries if "CONTENT" in key] == ["a.py:MAX_CONTENT_LENGTH"]
    repo.write("conf.py", "MAX_CONTENT_LENGTH = 4096")
    assert [key for key in repo.listed() if "CONTENT" in key] == ["conf.py:MAX_CONTENT_LENGTH"]


def test_a_default_gives_way_to_a_setting_and_not_to_a_namesake(repo):
    repo.adopt(DJANGO, "settings/base.py")
    repo.write("tools/x.py", "DATA_UPLOAD_MAX_NUMBER_FILES = 5")
    assert repo.findings() == ["appeared tools/x.py:DATA_UPLOAD_MAX_NUMBER_FILES"]
    repo.write("tools/x.py", "")
    repo.write("settings/prod.py", "DATA_UPLOAD_MAX_NUMBER_FILES = 5")
    repo.run("update")
    assert repo.findings() == ["unexplained settings/prod.py:DATA_UPLOAD_MAX_NUMBER_FILES"]


def test_every_default_of_a_project_is_described():
    assert [name for name in project_defaults() if not default_at(name)] == []
    assert all(
        bool(row.get("error")) != bool(row.get("effect")) for row in symptom_table()["default"]
    )


def test_every_table_names_the_release_that_it_was_checked_against():
    assert [
        name for name, table in libraries().items() if not any(map(str.isdigit, table["checked"]))
    ] == []
