"""What the provider and its worker process say to each other, as one line of JSON each."""

import msgspec

from calibtui.providers.interface import Progress
from calibtui.providers.local.known_models import Origin


class Start(msgspec.Struct, frozen=True):
    """The first line that the worker reads."""

    origin: Origin
    models: bytes
    temperature: float
    reply_tokens: int


class Ask(msgspec.Struct, frozen=True, tag=True):
    call: int
    prompt: str


class Cancel(msgspec.Struct, frozen=True, tag=True):
    call: int


class Preparing(msgspec.Struct, frozen=True, tag=True):
    progress: Progress


class Ready(msgspec.Struct, frozen=True, tag=True):
    pass


class Stopped(msgspec.Struct, frozen=True, tag=True):
    """The worker can do no more."""

    reason: str


class Piece(msgspec.Struct, frozen=True, tag=True):
    call: int
    text: str


class Finished(msgspec.Struct, frozen=True, tag=True):
    call: int
    input_tokens: int
    output_tokens: int
    truncated: bool


class Rejected(msgspec.Struct, frozen=True, tag=True):
    call: int
    reason: str


Order = Ask | Cancel
Event = Preparing | Ready | Stopped | Piece | Finished | Rejected


def line(message: Start | Order | Event) -> bytes:
    return msgspec.json.encode(message) + b"\n"
