"""Vulnerabilities for `red_team`, as in `Bias(types=["race"])`. `gatewright frameworks` lists them."""

from .redteam import entry_maker

__getattr__ = entry_maker
