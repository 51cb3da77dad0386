"""Dice Forge: dice that are really thrown, and the maps that they make.

This file stays light so that `dice-forge --help` never waits for Blender.
"""

__version__ = "0.1.0"


def register() -> None:
    """Blender calls this when the extension is enabled."""
    from . import addon

    addon.register()


def unregister() -> None:
    """Blender calls this when the extension is disabled."""
    from . import addon

    addon.unregister()
