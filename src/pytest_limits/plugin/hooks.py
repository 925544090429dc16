"""The entry point. Until it is asked for, it does nothing and imports nothing."""

import os
from collections.abc import Generator

import pytest

_NAMES = frozenset({"limits", "pytest_limits", "pytest_limits.plugin"})
_SESSION = "limits-session"
_PROBE = "pytest_limits.probing.inside.plugin"


def pytest_addoption(parser: pytest.Parser) -> None:
    parser.addini("limits_file", "the inventory for `-p limits` (default: the nearest limits.toml)")


@pytest.hookimpl(wrapper=True, tryfirst=True)
def pytest_cmdline_main(config: pytest.Config) -> Generator[None, int, int]:
    """Outside every other hook, so that none of them can turn drift back into success."""
    is_inner = hasattr(config, "workerinput") or config.pluginmanager.has_plugin(_PROBE)
    if is_inner or not _is_asked_for(config):
        return (yield)
    from pytest_limits.plugin.session import GateSession

    session = GateSession(config)
    config.pluginmanager.register(session, _SESSION)
    status = yield
    return session.final_status(status)


def pytest_pycollect_makeitem(collector: pytest.Collector, name: str, obj: object) -> None:
    """A test module is imported too late to start the gate. Say so, rather than check nothing."""
    if name == "pytest_plugins" and _names_us(obj) and not _is_asked_for(collector.config):
        problem = "pytest_plugins in a test module cannot turn pytest-limits on"
        raise pytest.UsageError(f"{problem}. Pass `-p limits`, or put it in addopts.")


def _is_asked_for(config: pytest.Config) -> bool:
    plugins = config.pluginmanager.get_plugins()
    declared = [getattr(plugin, "pytest_plugins", None) for plugin in plugins]
    given = [config.getoption("plugins"), os.environ.get("PYTEST_PLUGINS")]
    return any(map(_names_us, given + declared))


def _names_us(plugins: object) -> bool:
    names = plugins.split(",") if isinstance(plugins, str) else plugins
    return isinstance(names, list | tuple) and any(str(name).strip() in _NAMES for name in names)
