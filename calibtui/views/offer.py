"""What one more vendor would buy, in the words of the command and of the app."""

import shlex

from calibtui.engine.revise.next_vendor import Offer
from calibtui.engine.run.costs import Estimate
from calibtui.method.phrases import chance_words
from calibtui.plaintext import one_line

_NEXT = {1: "A second vendor", 2: "A third vendor"}
_CENT = 0.01


def offer_in_command(offer: Offer, price: Estimate | None, session_id: str) -> str:
    if not session_id:
        return _gain(offer, price)
    model = shlex.quote(one_line(offer.label)) if offer.label else "PROVIDER:MODEL"
    return f"{_gain(offer, price)}\nTo ask it: calibtui resume {session_id} --model {model}"


def offer_in_app(offer: Offer, price: Estimate | None) -> str:
    how = f"ask {one_line(offer.label)}" if offer.label else "name its model or chat website"
    return f"{_gain(offer, price)} Press v to {how}."


def _gain(offer: Offer, price: Estimate | None) -> str:
    who = _NEXT.get(offer.vendors, "One more vendor")
    return f"{who} that agrees would give {chance_words(offer.chance)}{_price_words(price)}."


def _price_words(price: Estimate | None) -> str:
    if price is None:
        return ""
    if price.high < _CENT:
        return ", for under $0.01" if price.high else ", at no cost"
    ends = dict.fromkeys(f"${max(end, _CENT):,.2f}" for end in (price.low, price.high))
    return f", for about {' to '.join(ends)}"
