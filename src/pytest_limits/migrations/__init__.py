"""All that knows of older formats. Each is a part of the present one, and so opens as it is.

Format 2 lacks only ``[[disputed]]``, and needs no more than its number raised. For format 1 see
the two modules here.
"""
