"""`frozen` is held to what the standard decorator does."""

import pickle
from dataclasses import FrozenInstanceError, dataclass, field, replace
from itertools import product

import pytest

from calibtui.frozen import frozen
from calibtui.session.reply import Source


def samples(decorate):
    @decorate
    class Empty:
        pass

    @decorate
    class One:
        value: object

    @decorate
    class Twin:
        value: object

    @decorate
    class Wider(One):
        secret: str = field(default="", repr=False)
        note: str = field(default="", compare=False)

    @decorate
    class Named:
        value: int

        def __repr__(self):
            return "its own words"

    return [
        *(Empty(), Empty(), One(1), One(1.0), One((1,)), One("1"), One(One(1)), Twin(1), Named(1)),
        *(Wider(1), Wider(1, "hidden"), Wider(1, note="aside"), Wider(2), (1,), None),
    ]


@pytest.fixture
def both():
    return samples(frozen), samples(dataclass(frozen=True))


def test_it_compares_as_a_dataclass(both):
    ours, standard = ([(a == b, a != b) for a, b in product(each, each)] for each in both)
    assert ours == standard


@pytest.mark.parametrize("view", [hash, repr])
def test_it_hashes_and_prints_as_a_dataclass(both, view):
    ours, standard = ([view(sample) for sample in each] for each in both)
    assert ours == standard


def test_it_cannot_be_changed_but_can_be_copied():
    source = Source("https://example.com", "Example")
    with pytest.raises(FrozenInstanceError):
        source.title = "Other"
    assert replace(source, title="Other") == Source("https://example.com", "Other")
    assert pickle.loads(pickle.dumps(source)) == source
