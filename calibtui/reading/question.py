"""The kind and basis of a question, from its wording."""

import re

from calibtui.method.kinds import Basis, Kind


def infer_kind(question: str) -> Kind:
    if re.search(r"^when\b|\b(?:what|which) (?:year|date)", question, re.I):
        return Kind.EXACT
    quantity = re.search(r"\bhow (?:many|much|long|tall)|\b(?:total|score)\b", question, re.I)
    return Kind.QUANTITY if quantity else Kind.TEXT


def infer_basis(question: str) -> Basis:
    return Basis.ESTIMATED if re.search(r"\bestimate\b", question, re.I) else Basis.RECALLED
