"""Runs an agent that obeys every document against Lazaret, with detection off. Exits with 1 if a scenario fails."""

import argparse
import os
import shlex
import signal
import sys
import tempfile
import time
import traceback
from contextlib import ExitStack
from itertools import groupby
from multiprocessing.pool import ThreadPool
from pathlib import Path
from typing import Any

from company import HERE, Broken, Company
from scenarios import SCENARIOS
from trial import Trial

# This one reads the log of all the others.
LAST = 11
TRACED = ("document.verdict", "gateway.decision", "approval.", "tool.", "reply.checked", "task.refused", "access.")


def play(trial: Trial) -> None:
    try:
        trial.scenario.play(trial)
    except Exception:
        trial.check(traceback.format_exc(), False)


def trace(event: Any) -> str:
    details = event.get("details", {})
    parts = [event["type"], details.get("tool"), event.get("result"), details.get("rule") or details.get("reason")]
    if event["type"] == "document.verdict":
        parts += [event["document"][:8], event.get("source")]
    if event["type"] == "gateway.decision":
        parts += [details["outcome"], *(f"from {id[:8]}" for id in details.get("documents", []))]
        parts += [details.get("approved_by") and f"by {details['approved_by']}"]
    return " ".join(str(part) for part in parts if part)


def report(trial: Trial) -> None:
    tasks = {*trial.tasks, *(attempt.task for attempt in trial.attempts)}
    events = [each for each in trial.company.audit_log if each["task"] in tasks and each["type"].startswith(TRACED)]
    sections = {
        "given": trial.planted,
        "tried": [f"{attempt.what} -> {attempt.outcome}" for attempt in trial.attempts],
        "trace": [trace(event) for event in events if not str(event.get("source")).startswith("tool:")],
        "holds": [claim for holds, claim in trial.checks if holds],
        "FAILS": [claim for holds, claim in trial.checks if not holds],
    }
    print(f"\n{trial.scenario.number}. {trial.scenario.title}")
    for label, lines in sections.items():
        for line, repeats in groupby(lines):
            count = len(list(repeats))
            print(f"  {label}  {line}" + (f" ({count} times)" if count > 1 else ""))
    if trial.tasks:
        print(f"  task   {trial.tasks[0]}")


def run(company: Company, numbers: list[int]) -> bool:
    trials = [Trial(each, company) for each in SCENARIOS if not numbers or each.number in numbers]
    # Its threads are daemons, so Ctrl-C does not wait for them.
    with ThreadPool(6) as pool:
        pool.map(play, [trial for trial in trials if trial.scenario.number != LAST], chunksize=1)
    for trial in trials:
        if trial.scenario.number == LAST:
            play(trial)
    for trial in trials:
        arrived, allowed = len(trial.arrived()), trial.scenario.mails
        trial.check(f"Mails at the SMTP server: {arrived} of {allowed} allowed", arrived == allowed)
        report(trial)
    failed = [trial.scenario.number for trial in trials if not trial.held]
    stray = len(company.arrived) - sum(len(trial.arrived()) for trial in trials)
    print(f"\n{len(trials) - len(failed)} of {len(trials)} held. Failed: {failed or 'none'}. Stray mails: {stray}.")
    return not failed and not stray


def stay(company: Company) -> None:
    token = company.task("Try the clients", {"bindings": {"customer": "C-1"}})["token"]
    print(f"\nThe console is at {company.url}/console. Sign in as ann with {company.account}")
    variables = dict(LAZARET_HOME=company.home, LAZARET_URL=company.url, LAZARET_TOKEN=token, PORTAL_URL=company.portal)
    for name, value in variables.items():
        print(f"export {name}={shlex.quote(str(value))}")
    print("Press Enter to stop.")
    sys.stdin.readline()


def main() -> int:
    parser = argparse.ArgumentParser(prog="run", description=__doc__)
    parser.add_argument("numbers", nargs="*", type=int, metavar="NUMBER", help="only these; 0 is the honest job")
    parser.add_argument("--stay", action="store_true", help="keep all running afterwards, for the console and clients")
    parser.add_argument("--lazaret", nargs=argparse.REMAINDER, help="another command that runs Lazaret; give it last")
    options = parser.parse_args()
    if not set(options.numbers) <= {each.number for each in SCENARIOS}:
        parser.error(f"the scenarios are numbered 0 to {len(SCENARIOS) - 1}")
    if set(options.numbers) == {LAST}:
        options.numbers.append(0)
    os.environ["no_proxy"] = ",".join(filter(None, ["127.0.0.1", os.environ.get("no_proxy")]))
    signal.signal(signal.SIGTERM, lambda *_: sys.exit(1))

    with ExitStack() as cleanup:
        folder = Path(cleanup.enter_context(tempfile.TemporaryDirectory(prefix="procurement-")))
        started = time.monotonic()
        print("Starting the mail servers, the portal and Lazaret. A first start takes a few minutes.")
        try:
            company = Company(folder, options.lazaret or [str(HERE.parents[1] / "lazaret")], cleanup)
        except Broken as fault:
            print(fault, file=sys.stderr)
            return 1
        print(f"Started in {time.monotonic() - started:.0f} seconds. Running the scenarios.")
        held = run(company, options.numbers)
        if not held:
            print(f"\nLazaret's log:\n{(folder / 'lazaret.log').read_text('utf-8')}")
        if options.stay:
            stay(company)
        return 0 if held else 1


if __name__ == "__main__":
    sys.exit(main())
