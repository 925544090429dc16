"""One module for each kind of finding. Any module here is run: nothing else has to list it.

Each has a ``KIND``, and a function ``findings`` that takes a ``Comparison``.
"""
