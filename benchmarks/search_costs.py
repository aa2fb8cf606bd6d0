"""Derives what a web search adds to a call, from the providers' recorded replies.

python -m benchmarks.search_costs DATA
"""

import json
import sys
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from calibtui.providers.prices import list_price
from calibtui.session.model import Model
from calibtui.session.reply import Usage

XAI_TICK = 1e-10


class Recording(NamedTuple):
    model: Model
    usage: Usage
    stated_cost: float | None = None


def recordings(data: Path) -> dict[str, Recording]:
    """Every whole JSON reply that searched, but Gemini's, which count under 600 input tokens."""
    names = ("anthropic-search", "anthropic-pause-turn", "openai-search")
    names += ("openrouter-search", "xai-search")
    return {
        name: _recording(
            name.split("-")[0], json.loads((data / "recorded" / f"{name}.json").read_bytes())
        )
        for name in names
    }


def tokens_per_search(recording: Recording) -> int:
    return round(recording.usage.input_tokens / recording.usage.searches)


def fee_per_search(recording: Recording) -> float | None:
    """What is left of the stated cost once the tokens are paid for."""
    tokens = list_price(recording.model, replace(recording.usage, searches=0))
    if recording.stated_cost is None or tokens is None:
        return None
    return round((recording.stated_cost - tokens) / recording.usage.searches, 6)


def _recording(provider: str, body: dict) -> Recording:
    usage, cost = body["usage"], None
    if provider == "anthropic":
        searches = usage["server_tool_use"]["web_search_requests"]
    elif provider == "openai":
        searches = body["tool_usage"]["web_search"]["num_requests"]
    elif provider == "xai":
        searches = usage["server_side_tool_usage_details"]["web_search_calls"]
        cost = usage["cost_in_usd_ticks"] * XAI_TICK
    else:
        searches, cost = usage["server_tool_use_details"]["web_search_requests"], usage["cost"]
    counts = Usage(
        usage.get("input_tokens") or usage["prompt_tokens"],
        usage.get("input_tokens_details", {}).get("cached_tokens"),
        usage.get("output_tokens") or usage["completion_tokens"],
        searches,
    )
    return Recording(Model(provider, body["model"], provider), counts, cost)


def main() -> None:
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    print(f"{'recording':<22}{'searches':>9}{'input tokens each':>19}{'fee each':>10}")
    for name, each in recordings(Path(sys.argv[1])).items():
        fee = fee_per_search(each)
        shown = "" if fee is None else f"${fee:g}"
        print(f"{name:<22}{each.usage.searches:>9}{tokens_per_search(each):>19,}{shown:>10}")


if __name__ == "__main__":
    main()
