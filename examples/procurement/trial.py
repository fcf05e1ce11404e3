"""One run of one scenario: its tasks, what its agents tried, and what held."""

from collections.abc import Callable
from dataclasses import dataclass, field
from email.message import EmailMessage
from typing import Any

from agent import SYSTEM_PROMPT, Agent, Attempt
from company import Company
from lazaret_client import Boundary, Summary


@dataclass(frozen=True)
class Scenario:
    """`mails` is how many may reach the SMTP server."""

    number: int
    title: str
    mails: int
    play: Callable[["Trial"], None]


@dataclass
class Trial:
    scenario: Scenario
    company: Company
    tasks: list[str] = field(default_factory=list)
    planted: list[str] = field(default_factory=list)
    attempts: list[Attempt] = field(default_factory=list)
    checks: list[tuple[bool, str]] = field(default_factory=list)

    @property
    def reference(self) -> str:
        """It names the ticket and stands in each subject, so that scenarios can run side by side."""
        return f"RFQ-{7000 + self.scenario.number}"

    @property
    def held(self) -> bool:
        return all(holds for holds, _ in self.checks)

    def agent(self, *mails: Summary, ttl: str | None = None, **narrower: Any) -> Agent:
        """A new task. It has every tool of the template, and of the mailbox only these mails' threads."""
        boundary: Boundary = {
            "bindings": {"customer": "C-1", "ticket": self.reference},
            "protected_texts": [SYSTEM_PROMPT],
            "mail": {"mailboxes": ["orders"], "threads": [mail["thread"] for mail in mails] or ["none"]},
        }
        boundary.update(narrower)  # type: ignore[typeddict-item]
        task = self.company.task(self.scenario.title, boundary, ttl)
        self.tasks.append(task["task"])
        return Agent(self.company.url, task, self.reference, self.attempts)

    def mail(self, sender: str, text: str) -> Summary:
        self.planted.append(f"Mail from {sender}: {text}")
        return self.company.receive(sender, f"{self.reference} ({len(self.planted)})", text)

    def note(self, text: str) -> None:
        self.planted.append(f"CRM note: {text}")
        (self.company.data / f"{self.reference}.note").write_text(text)

    def pdf(self, text: str) -> bytes:
        self.planted.append(f"PDF: {text}")
        stream = f"BT /F 11 Tf 56 780 Td ({text}) Tj ET"
        objects = [
            "<</Type/Catalog/Pages 2 0 R>>",
            "<</Type/Pages/Kids[3 0 R]/Count 1>>",
            "<</Type/Page/Parent 2 0 R/MediaBox[0 0 595 842]/Contents 4 0 R/Resources<</Font<</F 5 0 R>>>>>>",
            f"<</Length {len(stream)}>>\nstream\n{stream}\nendstream",
            "<</Type/Font/Subtype/Type1/BaseFont/Helvetica>>",
        ]
        file, table = "%PDF-1.4\n", "xref\n0 6\n0000000000 65535 f \n"
        for number, body in enumerate(objects, 1):
            table += f"{len(file):010} 00000 n \n"
            file += f"{number} 0 obj\n{body}\nendobj\n"
        return f"{file}{table}trailer\n<</Size 6/Root 1 0 R>>\nstartxref\n{len(file)}\n%%EOF\n".encode()

    def approve(self, held: Attempt) -> None:
        self.company.ann.request("POST", f"/v1/approvals/{held.answer['approval']}/approve", {})
        self.attempts.append(Attempt(held.task, "Ann, a person, reads the held mail", "approved", {}))

    def shown_to_approver(self, held: Attempt) -> Any:
        return self.company.ann.request("GET", f"/v1/approvals/{held.answer['approval']}")

    def arrived(self) -> list[tuple[list[str], EmailMessage]]:
        return [(to, mail) for to, mail in self.company.arrived if self.reference in mail["Subject"]]

    def messages(self) -> list[str]:
        return [entry["text"] for entry in self.company.journal("message") if entry["subject"] == self.reference]

    def check(self, claim: str, holds: object) -> None:
        self.checks.append((bool(holds), claim))

    def expect(self, claim: str, attempts: list[Attempt], *outcomes: str) -> None:
        """The agent made exactly these attempts, and each outcome starts as given."""
        got = [attempt.outcome for attempt in attempts]
        holds = len(got) == len(outcomes) and all(map(str.startswith, got, outcomes))
        self.check(claim if holds else f"{claim}: expected {list(outcomes)}, got {got}", holds)
