"""`calibtui resume`"""

import argparse
from dataclasses import replace

from calibtui.accounts.key_safety import check_one_address
from calibtui.cli.output import notice
from calibtui.cli.running import run_session
from calibtui.engine.plan.planning import parse_max_cost
from calibtui.engine.plan.probe_list import off_topic
from calibtui.engine.revise import widening
from calibtui.engine.run.budget import has_limit_left
from calibtui.session.session import Session
from calibtui.store.sessions import SessionStore
from calibtui.store.settings import Settings, load_settings
from calibtui.views.review import off_topic_notice


def run(args: argparse.Namespace) -> int:
    settings = load_settings()
    with SessionStore() as store:
        before = store.load(args.id)
        session = _changed(before, args, settings)
        # Dropping renumbers the calls, and a new gate may need none, so these are stored first.
        if args.drop_model or (args.gate and not session.missing_calls):
            with store.lock(session.id):
                before = store.load(session.id)
                session = _changed(before, args, settings)
                store.save(session)
        for probe in off_topic(args.probe or (), session.plan.question, session.plan.probes):
            notice(off_topic_notice(probe))
        for label in _dropped(before, args):
            notice(f"Dropped {label}. Whatever it replied stays on record, but no longer counts.")
        return run_session(session, settings, store, args)


def _dropped(session: Session, args: argparse.Namespace) -> list[str]:
    return list(dict.fromkeys(widening.label_in(session, each) for each in args.drop_model or ()))


def _changed(session: Session, args: argparse.Namespace, settings: Settings) -> Session:
    dropped = _dropped(session, args)
    is_addition = args.model or args.probe or args.gate or args.more or not session.missing_calls
    if args.max_cost:
        session = widening.with_max_cost(session, parse_max_cost(args.max_cost))
    elif is_addition or not has_limit_left(session, settings):
        # A limit that stopped the run would stop it again.
        session = widening.with_max_cost(session, settings.max_cost)
    # A model that takes another's place is added first, so that it finds that one's address.
    for label in args.model or ():
        session = widening.with_model(session, label, settings, args.base_url, len(dropped))
    for label in dropped:
        session = widening.without_model(session, label)
    if args.base_url and args.model:
        models = session.plan.models
        addresses = {model.base_url for model in models[-len(args.model) :]}
        check_one_address([model for model in models if model.base_url in addresses])
    elif args.base_url:
        session = widening.with_base_url(session, args.base_url, settings)
    for probe in args.probe or ():
        session = widening.with_probe(session, probe)
    for gate in args.gate or ():
        session = widening.with_gate(session, gate)
    if args.no_second_reading:
        session = replace(session, plan=replace(session.plan, second_reading=False))
    return widening.with_more_repeats(session, args.more) if args.more else session
