"""Everything that needs `bpy`, apart from the panel."""
