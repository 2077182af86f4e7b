"""Change texts and rules under a running server, with `Hints.follow`."""

from toolhints.remote._follower import Follower

__all__ = ["Follower"]
