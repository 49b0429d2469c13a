"""Frameworks for `red_team`, as in `OWASPTop10(categories=["LLM_01"])`."""

from .redteam import entry_maker

__getattr__ = entry_maker
