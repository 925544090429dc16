"""Keep every limit of a program in ``limits.toml``, with its reason."""

TYPE_CHECKING = False
if TYPE_CHECKING:
    import pytest


def pytest_addoption(pluginmanager: "pytest.PytestPluginManager") -> None:
    """Make ``-p pytest_limits`` load the plugin, even where entry points are not autoloaded."""
    pluginmanager.import_plugin("limits", consider_entry_points=True)
