"""Helpers that every layer uses. Nothing here knows about dice, maps or Blender."""
