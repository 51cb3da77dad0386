"""Node trees that read like the formula that they compute."""

from collections import defaultdict
from typing import Any

import bpy


class Tree:
    def __init__(self, node_tree: Any) -> None:
        self.tree = node_tree
        node_tree.nodes.clear()

    def add(self, kind: str, inputs: dict[Any, Any] | None = None, **settings: Any) -> Any:
        """A node. Each input is a value, a socket, or a node that stands for its first output."""
        node = self.tree.nodes.new(kind)
        for name, value in settings.items():
            setattr(node, name, value)
        for key, value in (inputs or {}).items():
            if isinstance(value, bpy.types.Node):
                value = next(socket for socket in value.outputs if socket.enabled)
            if isinstance(value, bpy.types.NodeSocket):
                self.tree.links.new(value, node.inputs[key])
            else:
                node.inputs[key].default_value = value
        return node

    def math(self, operation: str, *operands: Any, label: str = "") -> Any:
        return self.add("ShaderNodeMath", dict(enumerate(operands)), operation=operation, label=label)

    def lay_out(self) -> None:
        """Put each node one column to the left of all that it feeds."""
        depths = {node.name: 0 for node in self.tree.nodes}
        for _ in depths:
            for link in self.tree.links:
                depths[link.from_node.name] = max(depths[link.from_node.name], depths[link.to_node.name] + 1)
        rows: dict[int, int] = defaultdict(int)
        for node in self.tree.nodes:
            depth = depths[node.name]
            node.width = 180
            node.location = (-240 * depth, -260 * rows[depth])
            rows[depth] += 1
