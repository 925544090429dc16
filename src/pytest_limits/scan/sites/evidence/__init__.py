"""What the code around a number shows about it, as short strings that the weights are keyed by.

Each is ``kind:detail``, such as ``name:timeout`` or ``branch:raise``. ``decide/wording.py`` says
what each kind means. None depends on a comment or on layout, so neither can change a decision.
"""
