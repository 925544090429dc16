"""The pytest plugin. ``hooks`` is its entry point, and ``-p`` with this package leads there too."""

from pytest_limits import pytest_addoption

__all__ = ["pytest_addoption"]
