"""Whether a model's name shows that it is small."""

import re

SMALL_BILLIONS = 7
# "1M" and "10M" are lengths of context. The smallest models that are published have 14M.
_LEAST_MILLIONS = 11

# A size stands apart, or follows a word: "1b", "0.5b", "1b7", "360m", "8x7b", "e4b", "gemma2b".
# The active share of a mixture, "a3b", is none.
_SIZE = re.compile(
    r"""(?: (?<![a-z\d])(?<!\d\.)e? | (?<=[a-z]{3}) )
    (?:(?P<experts>\d{1,3})x)? (?P<count>\d{1,4}(?:\.\d{1,3})?) (?P<scale>[bm]) \d? (?![a-z\d])""",
    re.X,
)
_UNDERSCORE_AS_POINT = re.compile(r"(?<![\w.])([01])_(?=\db)")
_SMALL_FAMILY = re.compile(
    r"""(?<![a-z\d])(?:
        tiny-?(?:llama|dolphin) | smol(?:lm|vlm) | smallthinker | moondream | openelm | bitnet
      | (?:distil)?gpt-?2(?![\w.]) | gemini-nano | nemotron-mini | deepscaler | nuextract
      | reader-lm | stable-code | stablelm-zephyr | functiongemma | gemma-?3n
      | phi(?:-?[12](?!\d)|(?=:|$)) | phi-?3(?!.*(?:small|medium|moe))
      | phi-?4[-:](?:mini|multimodal) | llama-?v?3[._p-]2(?!\d|.*vision)
      | granite-?4.*(?:micro|nano)
    )""",
    re.X,
)
# These come in larger sizes too, but Ollama's default tag is a small one.
_SMALL_BY_DEFAULT = re.compile(
    r"""(?:^|[:/])(?:
        gemma3 | orca-mini | stablelm2 | starcoder2 | granite4 | granite-code | granite3-dense
      | granite3(?:\.1)?-moe | granite3\.2-vision
    )(?::latest)?$
    # Elsewhere than on Ollama, these three name large models.
    | ^ollama:(?:library/)?(?:qwen|deepseek-coder|starcoder)$
    | (?:^|[:/])(?:qwen|deepseek-coder|starcoder):latest$""",
    re.X,
)


def is_small(model_label: str) -> bool:
    """Whether it is known to have under 7 billion parameters. An unknown model is not."""
    label = re.sub(r"\s+", "-", model_label.strip().lower())
    # The file or the model comes last, and says more than its folder or its owner.
    for part in reversed(re.split(r"[/\\]", label)):
        if (billions := _stated_billions(part)) is not None:
            return billions < SMALL_BILLIONS
    return bool(_SMALL_FAMILY.search(label) or _SMALL_BY_DEFAULT.search(label))


def _stated_billions(name: str) -> float | None:
    """The first size: a later one is a teacher's, or counts the tokens of training."""
    for size in _SIZE.finditer(_UNDERSCORE_AS_POINT.sub(r"\1.", name)):
        count = float(size["count"]) * int(size["experts"] or 1)
        if size["scale"] == "b":
            return count
        if count >= _LEAST_MILLIONS:
            return count / 1000
    return None
