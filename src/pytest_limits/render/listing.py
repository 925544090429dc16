"""What ``list`` and ``explain`` print."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from pytest_limits.commands.explain import Explained
from pytest_limits.gate import Survey
from pytest_limits.inventory.entry import Entry
from pytest_limits.pages.readings import reading_of, reading_of_site
from pytest_limits.render.as_json import dumps
from pytest_limits.render.excerpts import Excerpts
from pytest_limits.render.safety import one_line
from pytest_limits.resolve.limit import Limit
from pytest_limits.resolve.site import ResolvedSite

_NO_ENTRY = Entry(figure=["0"])


def as_text(sites: Sequence[ResolvedSite], survey: Survey) -> Iterator[str]:
    for site in sites:
        tests = ", ".join(survey.limits.at(site.address).tested_by)
        remark = "excluded" if site.is_excluded else tests and f"tested by {one_line(tests)}"
        yield f"{site_line(site)}  ({remark})" if remark else site_line(site)


def as_json(sites: Sequence[ResolvedSite], survey: Survey) -> str:
    """All that it takes to draft a reason. ``set --from`` takes these rows back."""
    limits, excerpts, rows = survey.limits, Excerpts(survey), []
    for site in sites:
        limit = Limit(site.address) if site.is_excluded else limits.at(site.address)
        reading = reading_of(limit, limits) if limit.entry else reading_of_site(site, limits)
        more = {
            "excluded": site.is_excluded,
            "owes": bool(limit.entry and limit.debt),
            "reading": reading.text,
            "uses": limits.at(site.address).read_at,
            "comment": excerpts.comment_beside(site),
            "source": "\n".join(excerpts.around([site]).values()),
        }
        keys = (limit.entry or _NO_ENTRY).model_dump(exclude={"figure"})
        rows.append(site_fields(site) | keys | more)
    return dumps({"figures": rows})


def explanation_text(sites: Sequence[Explained], place: str) -> str:
    blocks = ["\n".join(_explanation(*explained)) for explained in sites]
    return "\n\n".join(blocks) or f"There is no number or constant at {one_line(place)}."


def _explanation(site: ResolvedSite, because: list[str]) -> Iterator[str]:
    yield site_line(site)
    yield f"  {site.decision}, at {site.address}"
    for reason in because:
        is_weight = reason[0] in "+-"
        yield f"      {one_line(reason)}" if is_weight else f"    {one_line(reason)}"


def explanation_json(sites: Sequence[Explained]) -> str:
    rows = []
    for site, because in sites:
        more = {"decision": site.decision, "because": because, "span": site.span._asdict()}
        rows.append(site_fields(site) | more)
    return dumps({"sites": rows})


def files_text(files: Mapping[str, str]) -> str:
    return "\n".join(one_line(f"{path} is {standing}.") for path, standing in files.items())


def files_json(files: Mapping[str, str], survey: Survey) -> str:
    swept = survey.limits.sweep.files
    rows = [{"path": path, "swept": path in swept, "because": files[path]} for path in files]
    return dumps({"files": rows})


def site_line(site: ResolvedSite) -> str:
    return f"{site.path}:{site.line}: {site.shape}: {site.symbol} = {site.figure}"


def site_fields(site: ResolvedSite) -> dict[str, Any]:
    """``decision`` is what the source alone makes of it."""
    place = {"address": site.address, "path": site.path, "line": site.line}
    return place | {"shape": site.shape, "figure": site.figure, "decision": site.ruling.decision}
