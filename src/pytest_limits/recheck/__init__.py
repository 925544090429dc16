"""After a clean run of a large project, check first the limits that an edit can affect.

The stages are the usual ones, and are given a part of the sites and of the inventory. A part is
enough to fail the gate. It is enough to pass only if no site has changed at all.
"""
