"""Running a learner's code in another process, within limits. This guards against accidents; it is no sandbox.

In the tutor, `client` sends a job to a `host`, a process that has numpy loaded. The host forks a child for each job,
which `guard` confines and `trial` puts to work. What comes back is an Outcome.
"""
