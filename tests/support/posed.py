"""Dice set down by hand, so that rules can be tested without Blender."""

import functools
import math

from dice_forge.core.seeds import rng_for
from dice_forge.core.vectors import as_quaternion, quaternion_of
from dice_forge.dice.blank import standard_die
from dice_forge.dice.throws import Landed, StoredThrower, Throw
from dice_forge.maps.presets import check_preset, load_preset
from dice_forge.maps.procedures.veins import make_cave


def posed(die_id, die, score, position, turn):
    face = die.face_by_score[score]
    rotation = as_quaternion(quaternion_of(face.rotation_showing(turn)))
    return Landed(die_id, die.kind, score, face.label, face.value, (*position, 8.0), rotation)


def d6(die_id, value, position, one_points=0.0):
    """A d6 whose 1-face points this many degrees anticlockwise from +X, if it is on a side."""
    die = standard_die("d6")
    x, y, _ = posed(die_id, die, value, position, 0).direction(die.face_by_score[1].normal)
    return posed(die_id, die, value, position, math.radians(one_points) - math.atan2(y, x))


def chamber_throw(near, far, near_points=270.0, far_points=90.0, apart=100.0, key="chamber/1"):
    dice = (d6(f"{key}#1", far, (0, apart), far_points), d6(f"{key}#2", near, (0, 0), near_points))
    return Throw(key, dice, (420, 297))


class PosingThrower:
    def __init__(self, seed, scores=None):
        self.seed, self.scores = seed, scores

    def throw(self, request):
        rng, dice = rng_for(self.seed, request.key), []
        for index, die in enumerate(request.dice):
            score = self.scores[index] if self.scores else rng.choice(die.faces).score
            position = (rng.uniform(-130, 130), rng.uniform(-90, 90))
            dice.append(posed(request.die_id(index), die, score, position, rng.uniform(0, math.tau)))
        return Throw(request.key, tuple(dice), request.sheet or (300, 200))


def veins(*overrides):
    return check_preset(load_preset("veins", overrides), "veins")


@functools.cache
def posed_cave(seed, *overrides, scores=None, first=None):
    return make_cave(veins(*overrides), seed, StoredThrower([first] if first else [], PosingThrower(seed, scores)))
