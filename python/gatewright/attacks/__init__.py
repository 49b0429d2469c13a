"""Attacks for `red_team`, as in `Roleplay(weight=2)`. `gatewright frameworks` lists them."""

from ..redteam import entry_maker

__getattr__ = entry_maker
