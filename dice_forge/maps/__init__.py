"""Maps as plain data, and the procedures that make them from throws. No Blender here."""
