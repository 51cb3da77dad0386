"""The names of the export formats. Light, so that arguments are checked before Blender loads."""

MAP_FORMATS = {
    "json": "The map file, from which every other export can be made again",
    "md": "The room key, as Markdown",
    "dd2vtt": "Universal VTT with walls, doors and lights, one file a level",
    "preview": "A rendered perspective picture",
    "blend": "The 3D scene as its own Blender file",
}
STYLES = {
    "ink": "A drawn map, made in a second or two",
    "lit": "A render of the 3D scene from above, which takes a minute or so a level",
}
