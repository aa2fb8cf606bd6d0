"""`calibtui resume`"""

import argparse

from calibtui.cli.output import notice
from calibtui.cli.running import run_session
from calibtui.engine import workflows
from calibtui.engine.plan.probe_list import off_topic
from calibtui.engine.revise.widening import Changes
from calibtui.store.sessions import SessionStore
from calibtui.store.settings import load_settings
from calibtui.views.review import off_topic_notice


def run(args: argparse.Namespace) -> int:
    settings = load_settings()
    changes = Changes(
        models=args.model or (),
        dropped=args.drop_model or (),
        probes=args.probe or (),
        gates=args.gate or (),
        more=args.more or 0,
        base_url=args.base_url,
        max_cost=args.max_cost or "",
        second_reading=not args.no_second_reading,
        require=args.require,
    )
    with SessionStore() as store:
        session, dropped = workflows.reopen(args.id, changes, settings, store)
        for probe in off_topic(changes.probes, session.plan.question, session.plan.probes):
            notice(off_topic_notice(probe))
        for label in dropped:
            notice(f"Dropped {label}. Whatever it replied stays on record, but no longer counts.")
        return run_session(session, settings, store, args)
