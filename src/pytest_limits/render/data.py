"""Reports for programs: this tool's own JSON, SARIF and GitLab's Code Quality."""

from __future__ import annotations

import hashlib
import json
from collections import Counter
from collections.abc import Iterator, Sequence
from typing import Any
from urllib.parse import quote

from pytest_limits.compare.finding import Kind
from pytest_limits.gate import Verdict
from pytest_limits.render.diagnostics import Diagnostic, diagnostics

_RULES: dict[Kind, tuple[str, str]] = {
    "appeared": ("A figure has no entry", "Add an entry with its reason, or mark it NOT_A_LIMIT."),
    "changed": ("An entry states another figure", "Run pytest-limits update; reread the reason."),
    "moved": ("A figure is in another file or scope", "Run pytest-limits update."),
    "vanished": ("An entry's figure is gone", "Restore it, or run pytest-limits update --prune."),
    "unexplained": ("An entry or exclusion lacks its reason", "Write the reason."),
    "stale-exclusion": ("An exclusion matches nothing, or a limit", "Correct it or delete it."),
    "uncoupled": ("A rule or a same_as does not hold", "Change a figure, or correct the rule."),
    "stale-page": ("The page differs from the inventory", "Run pytest-limits update."),
}


def dumps(data: Any) -> str:
    return json.dumps(data, indent=2)


def stated(texts: Sequence[str]) -> str | list[str] | None:
    """As the inventory would state them: one figure alone, and several as a list."""
    return texts[0] if len(texts) == 1 else list(texts) or None


def findings_json(verdict: Verdict) -> str:
    findings = []
    for each in diagnostics(verdict):
        finding = each.finding
        findings.append(
            {
                "kind": finding.kind,
                "address": finding.address,
                "path": finding.path,
                "line": each.line if each.path == finding.path else 0,
                "old": stated(finding.old),
                "new": stated(finding.new),
                "direction": finding.direction,
                "moved_from": finding.other if finding.kind == "moved" else None,
                "message": finding.message,
                "remedy": each.remedy,
                "location": {"path": each.path, "line": each.line},
            }
        )
    return dumps({"findings": findings})


def sarif(verdict: Verdict) -> str:
    rules = [
        {
            "id": kind,
            "shortDescription": {"text": title},
            "fullDescription": {"text": f"{title}. limits.toml must match the source."},
            "help": {"text": advice},
        }
        for kind, (title, advice) in _RULES.items()
    ]
    results = [
        {
            "ruleId": each.finding.kind,
            "level": "error",
            "message": {"text": _sarif_text(f"{_described(each)}\n{each.remedy}")},
            "locations": [
                {
                    "physicalLocation": {
                        "artifactLocation": {"uri": quote(verdict.project.from_root(each.path))},
                        "region": {"startLine": each.line},
                    }
                }
            ],
            "partialFingerprints": {"primaryLocationLineHash": fingerprint},
        }
        for each, fingerprint in _fingerprinted(verdict)
    ]
    run = {"tool": {"driver": {"name": "pytest-limits", "rules": rules}}, "results": results}
    schema = "https://json.schemastore.org/sarif-2.1.0.json"
    return dumps({"$schema": schema, "version": "2.1.0", "runs": [run]})


def _sarif_text(text: str) -> str:
    """In a SARIF message, square brackets make a link and braces a placeholder."""
    return text.replace("[", r"\[").replace("]", r"\]").replace("{", "{{").replace("}", "}}")


def gitlab(verdict: Verdict) -> str:
    issues = [
        {
            "description": _described(each),
            "check_name": each.finding.kind,
            "fingerprint": fingerprint,
            "severity": "major",
            "location": {
                "path": verdict.project.from_root(each.path),
                "lines": {"begin": each.line},
            },
        }
        for each, fingerprint in _fingerprinted(verdict)
    ]
    return dumps(issues)


def _described(diagnostic: Diagnostic) -> str:
    return f"{diagnostic.finding.address}: {diagnostic.finding.message}"


def _fingerprinted(verdict: Verdict) -> Iterator[tuple[Diagnostic, str]]:
    """Unique in a report, and the same after lines have shifted."""
    seen: Counter[str] = Counter()
    inventory = verdict.project.from_root(verdict.loaded.name)
    for each in diagnostics(verdict):
        key = f"{inventory}\0{each.finding.kind}\0{each.finding.address}"
        seen[key] += 1
        yield each, hashlib.sha256(f"{key}\0{seen[key]}".encode()).hexdigest()
