"""Replay, audit and analyse records of the card game Haggis.

The public API is `__all__`. `__init__.pyi` lists it, and each name is imported on first use.
"""

import lazy_loader

__version__ = "0.1.0"
__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
