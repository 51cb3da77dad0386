"""Dice and throws as plain data. No Blender here."""
