"""The models that calibtui can download, each pinned to the exact bytes of its files."""

from dataclasses import dataclass

PUBLISHER = "HuggingFaceTB"


@dataclass(frozen=True)
class HubFile:
    name: str
    size: int
    sha256: str


@dataclass(frozen=True)
class Origin:
    """Where a model's raw weights come from: the hub, or a folder of the user's."""

    name: str
    """The name on the hub, or the folder's absolute path."""
    fingerprint: str
    """Changes whenever the weights do."""
    downloads: tuple[HubFile, ...] = ()
    """Empty for a folder."""
    commit: str = ""
    """Where the hub keeps those bytes, however its branches move."""


_TOKENIZER = (
    HubFile(
        "tokenizer.json",
        2_104_556,
        "9ca9acddb6525a194ec8ac7a87f24fbba7232a9a15ffa1af0c1224fcd888e47c",
    ),
    HubFile(
        "tokenizer_config.json",
        3_764,
        "4ec77d44f62efeb38d7e044a1db318f6a939438425312dfa333b8382dbad98df",
    ),
)


def _release(name: str, commit: str, config: tuple[int, str], weights: tuple[int, str]) -> Origin:
    files = (HubFile("config.json", *config), *_TOKENIZER, HubFile("model.safetensors", *weights))
    return Origin(name, files[-1].sha256, files, commit)


_DEFAULT = _release(
    "SmolLM2-360M-Instruct",
    commit="a10cc1512eabd3dde888204e902eca88bddb4951",
    config=(846, "224f72354f10d617a359cc82ad15a3c96e866b9b2ffadb81997eeea9e88e22ee"),
    weights=(723_674_912, "e6bffe7435d7ddc10fd3b9a9efd429dafbacb1cb17015fb5562664e7532bf86e"),
)
_SMALLEST = _release(
    "SmolLM2-135M-Instruct",
    commit="12fd25f77366fa6b3b4b768ec3050bf629380bac",
    config=(861, "8eb740e8bbe4cff95ea7b4588d17a2432deb16e8075bc5828ff7ba9be94d982a"),
    weights=(269_060_552, "5af571cbf074e6d21a03528d2330792e532ca608f24ac70a143f6b369968ab8c"),
)

DEFAULT_NAME = _DEFAULT.name
NAMES = (_DEFAULT.name, _SMALLEST.name)


def find_release(name: str) -> Origin | None:
    """The downloadable model that a full or short name stands for."""
    short = _short(name)
    if short == "default":
        return _DEFAULT
    return next((each for each in (_DEFAULT, _SMALLEST) if _short(each.name) == short), None)


def _short(name: str) -> str:
    name = name.strip().lower().removeprefix(f"{PUBLISHER.lower()}/")
    return name.removeprefix("smollm2-").removesuffix("-instruct")
