"""Where did a figure go? ``check``, ``update`` and ``diff`` all have their answer from ``run``."""
