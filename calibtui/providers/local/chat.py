"""Turns a prompt into the tokens of a one-turn chat, and a reply's tokens into text."""

import json
import shutil
from datetime import datetime
from pathlib import Path
from typing import Any

from jinja2 import TemplateError
from jinja2.sandbox import ImmutableSandboxedEnvironment
from tokenizers import DecodeStream, Tokenizer

from calibtui.providers.local.checkpoint import Checkpoint, read_settings

_SLOT = "\ue000prompt\ue000"
_PLAIN_TEMPLATE = "{{ bos_token }}{{ messages[0].content }}\n\n"


class Chat:
    def __init__(self, folder: Path) -> None:
        settings = json.loads((folder / "chat.json").read_bytes())
        self._tokenizer = Tokenizer.from_file(folder / "tokenizer.json").compile()
        self._before: str = settings["before"]
        self._after: str = settings["after"]
        self.context: int = settings["context"]
        self.end_ids: list[int] = settings["end_ids"]
        if named := self._tokenizer.token_to_id(settings["end_token"]):
            self.end_ids.append(named)
        if not self.end_ids:
            raise ValueError("it names no token that ends a reply")

    def tokens(self, prompt: str) -> list[int]:
        if any(added.content in prompt for added in self._tokenizer.added_tokens.values()):
            # Encoded apart, the prompt cannot end its own turn or open another.
            text = self._ids(prompt, as_text=True)
            return self._ids(self._before) + text + self._ids(self._after)
        return self._ids(self._before + prompt + self._after)

    def decoder(self) -> DecodeStream:
        """It holds back the bytes of a character until all have come."""
        return self._tokenizer.decode_stream(skip_special_tokens=True)

    def _ids(self, text: str, as_text: bool = False) -> list[int]:
        return self._tokenizer.encode(
            text,
            add_special_tokens=False,
            encode_special_tokens=as_text,
            padding=None,
            truncation=None,
        ).ids


def save_chat(checkpoint: Checkpoint, target: Path) -> None:
    """Write what `Chat` reads. Every call is one user turn, so the template is rendered once."""
    folder = checkpoint.folder
    settings = read_settings(folder, "tokenizer_config.json")
    before, slot, after = _render(_template(folder, settings), settings).partition(_SLOT)
    if not slot:
        raise ValueError("its chat template leaves out the prompt")
    end_ids: list[int] = []
    for config in (checkpoint.config, read_settings(folder, "generation_config.json")):
        stated = config.get("eos_token_id")
        end_ids += [stated] if isinstance(stated, int) else stated or []
    chat = {
        "before": before,
        "after": after,
        "context": checkpoint.context,
        "end_ids": end_ids,
        "end_token": _named_token(settings, "eos_token"),
    }
    (target / "chat.json").write_text(json.dumps(chat), encoding="utf-8")
    shutil.copyfile(folder / "tokenizer.json", target / "tokenizer.json")


def _template(folder: Path, settings: dict[str, Any]) -> str:
    if (file := folder / "chat_template.jinja").is_file():
        return file.read_text(encoding="utf-8")
    template = settings.get("chat_template")
    if isinstance(template, list):
        template = {each["name"]: each["template"] for each in template}.get("default")
    return template or _PLAIN_TEMPLATE


def _render(template: str, settings: dict[str, Any]) -> str:
    environment = ImmutableSandboxedEnvironment(
        trim_blocks=True,
        lstrip_blocks=True,
        keep_trailing_newline=template is _PLAIN_TEMPLATE,
        extensions=["jinja2.ext.loopcontrols"],
    )
    try:
        return environment.from_string(template).render(
            messages=[{"role": "user", "content": _SLOT}],
            add_generation_prompt=True,
            bos_token=_named_token(settings, "bos_token"),
            eos_token=_named_token(settings, "eos_token"),
            strftime_now=datetime.now().strftime,
        )
    except TemplateError as error:
        raise ValueError(f"its chat template fails ({error})") from error


def _named_token(settings: dict[str, Any], name: str) -> str:
    token = settings.get(name) or ""
    return str(token["content"] if isinstance(token, dict) else token)
