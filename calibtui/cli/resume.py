"""`calibtui resume`"""

import argparse
from dataclasses import replace

from calibtui.cli.running import run_session
from calibtui.engine import widening
from calibtui.engine.planning import parse_max_cost
from calibtui.store.sessions import SessionStore
from calibtui.store.settings import load_settings


def run(args: argparse.Namespace) -> int:
    settings = load_settings()
    with SessionStore() as store:
        session = store.load(args.id)
        # The limit that stopped the run would stop it again, so only one given now applies.
        limit = parse_max_cost(args.max_cost) if args.max_cost else settings.max_cost
        session = widening.with_max_cost(session, limit)
        if args.base_url and not args.model:
            session = widening.with_base_url(session, args.base_url, settings)
        for label in args.model or ():
            session = widening.with_model(session, label, settings, args.base_url)
        for probe in args.probe or ():
            session = widening.with_probe(session, probe)
        if args.no_second_reading:
            session = replace(session, plan=replace(session.plan, second_reading=False))
        if args.more:
            session = widening.with_more_repeats(session, args.more)
        return run_session(session, settings, store, args)
