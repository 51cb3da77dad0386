"""A `Map` as a 3D scene. One square is one Blender unit, and the top of the picture is +Y."""
