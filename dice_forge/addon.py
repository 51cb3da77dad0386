"""What enabling the extension adds to Blender: the panel and the command."""

from typing import Any

import bpy

from . import ui
from .cli import main

_commands: list[Any] = []


def register() -> None:
    ui.register()
    _commands.append(bpy.utils.register_cli_command("dice_forge", main))


def unregister() -> None:
    bpy.utils.unregister_cli_command(_commands.pop())
    ui.unregister()
