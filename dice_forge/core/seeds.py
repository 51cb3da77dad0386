"""All randomness derives from one seed and a stable key, so that one change disturbs little else."""

import hashlib
import random
import secrets

from .errors import UserError

MAX_SEED = 2**31 - 1  # the largest whole number that a Blender property holds


def derive(seed: int, *key: object) -> int:
    text = "/".join(str(part) for part in (seed, *key))
    return int.from_bytes(hashlib.blake2b(text.encode(), digest_size=8).digest(), "big")


def rng_for(seed: int, *key: object) -> random.Random:
    return random.Random(derive(seed, *key))


def seed_or_fresh(seed: int | None) -> int:
    if seed is None:
        return 1 + secrets.randbelow(999_999)
    if not 0 <= seed <= MAX_SEED:
        raise UserError(f"seed {seed} is out of range; use a whole number from 0 to {MAX_SEED}")
    return seed
