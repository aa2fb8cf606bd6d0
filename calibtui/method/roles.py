"""What a probe is for."""

from enum import StrEnum


class Role(StrEnum):
    GATE = "gate"
    MAP = "map"
