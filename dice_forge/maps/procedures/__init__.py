"""The games. Each turns a preset and a thrower into the same `Map`."""

from .base import Procedure
from .veins import make_cave
from .veins.preset import VeinsPreset

PROCEDURES = {"veins": Procedure(VeinsPreset, make_cave)}
