"""Calls a user's function on a worker. It is shipped with the run, and needs only Python 3.9."""
