"""After a clean run of a large project, check again only the limits that an edit can affect.

The stages are the usual ones, and are given a part of the sites and of the inventory.
"""
