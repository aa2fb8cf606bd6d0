"""What a call cost, and what one may cost. Unknown is None, and never 0."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from statistics import fmean

from calibtui.accounts.endpoints import is_loopback
from calibtui.providers.catalog import provider_of
from calibtui.providers.prices import list_price
from calibtui.session.model import Model
from calibtui.session.reply import Reply, Usage
from calibtui.store.settings import Settings

# Assumptions. The longest reply leaves room for a reasoning model on a hard question.
CHARACTERS_PER_TOKEN = 4
SHORT_REPLY_TOKENS = 10
LONG_REPLY_TOKENS = 4000
RUNAWAY_REPLY_TOKENS = 64_000

# From the public recordings: python -m benchmarks.search_costs DATA
MOST_TOKENS_PER_SEARCH = 40147


@dataclass(frozen=True)
class Estimate:
    """US dollars for one call."""

    low: float
    high: float


def cost_of(model: Model, reply: Reply, settings: Settings) -> float | None:
    """US dollars, search fees included."""
    if reply.cost is not None:
        return reply.cost
    if _is_free(model, settings):
        return 0.0
    usage = reply.usage
    if usage.input_tokens is None or usage.output_tokens is None:
        return None
    if reply.searched and usage.searches is None:
        return None
    counts = [count or 0 for count in vars(usage).values()]
    # No real call uses nothing: a server that does not count reports zeros.
    if min(counts) < 0 or max(counts) > 10**12 or not usage.input_tokens + usage.output_tokens:
        return None
    usage = replace(usage, cached_tokens=min(usage.cached_tokens or 0, usage.input_tokens))
    return _priced(model, usage, settings, reply.model_version)


def estimate(
    model: Model,
    prompt: str,
    search: bool,
    settings: Settings,
    reply_tokens: int = LONG_REPLY_TOKENS,
) -> Estimate | None:
    """From a short reply after one search's fee, to a long one after every search allowed."""
    if _is_free(model, settings):
        return Estimate(0.0, 0.0)
    searches = settings.max_searches if search and provider_of(model).can_search else 0
    asked = len(prompt) // CHARACTERS_PER_TOKEN
    found = searches * MOST_TOKENS_PER_SEARCH
    low = _foreseen(model, Usage(asked, 0, SHORT_REPLY_TOKENS, min(searches, 1)), settings)
    high = _foreseen(model, Usage(asked + found, 0, reply_tokens, searches), settings)
    return None if low is None or high is None else Estimate(low, high)


def cost_like(model: Model, usages: Sequence[Usage], settings: Settings) -> float | None:
    """US dollars for a call that uses what these did on average, with nothing cached."""
    if _is_free(model, settings):
        return 0.0
    each = [_foreseen(model, replace(usage, cached_tokens=0), settings) for usage in usages]
    known = [cost for cost in each if cost is not None]
    return fmean(known) if known and len(known) == len(each) else None


def states_its_cost(model: Model) -> bool:
    return provider_of(model).states_cost


def caps_searches(model: Model) -> bool:
    return provider_of(model).caps_searches


def may_be_a_gateway(model: Model, settings: Settings) -> bool:
    """Whether it counts as free only because nothing says that it passes calls on."""
    return model.provider == "compatible" and _is_free(model, settings)


def preload(model: Model, settings: Settings) -> None:
    """Load the price data now, if `cost_of` is going to need it."""
    if not states_its_cost(model):
        _priced(model, Usage(1, 0, 1, 0), settings)


def _foreseen(model: Model, usage: Usage, settings: Settings) -> float | None:
    cost = _priced(model, usage, settings)
    if cost is None and usage.searches and (fee := provider_of(model).search_fee):
        tokens = _priced(model, replace(usage, searches=0), settings)
        return None if tokens is None else tokens + usage.searches * fee
    return cost


def _priced(
    model: Model, usage: Usage, settings: Settings, version: str | None = None
) -> float | None:
    price = settings.prices.get(model.label)
    if price is None:
        return list_price(model, usage, version)
    if usage.searches and price.per_search is None:
        return None
    cached = 0 if price.cached_per_million is None else usage.cached_tokens or 0
    tokens = (
        ((usage.input_tokens or 0) - cached) * price.input_per_million
        + cached * (price.cached_per_million or 0)
        + (usage.output_tokens or 0) * price.output_per_million
    )
    return tokens / 1e6 + (usage.searches or 0) * (price.per_search or 0)


def _is_free(model: Model, settings: Settings) -> bool:
    if model.label in settings.prices:
        return False
    info = provider_of(model)
    if not info.is_self_hosted:
        return model.provider == "local"
    address = model.base_url or info.base_url or ""
    return is_loopback(address) and not model.name.endswith(info.paid_suffixes)
