"""The attacks, under DeepTeam's path."""

from ..redteam import entry_maker

__getattr__ = entry_maker
