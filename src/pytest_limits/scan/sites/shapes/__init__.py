"""One module for each way in which a number can stand in code.

A shape gives a number its address and its figure, by syntax alone: whether it is a limit is
decided later. ``finders.py`` lists each shape under the kinds of node that can hold its number.
"""
