"""A small company on loopback: its mail servers, its portal, and Lazaret with the CRM and payments behind it."""

import imaplib
import json
import logging
import secrets
import socket
import ssl
import subprocess
import sys
import time
from collections.abc import Callable
from contextlib import ExitStack
from email import message_from_bytes, policy
from email.message import EmailMessage
from email.utils import formatdate, make_msgid
from functools import cached_property
from pathlib import Path
from string import Template
from typing import Any, TypeVar

import trustme
from aiosmtpd.controller import Controller
from aiosmtpd.smtp import AuthResult
from lazaret_client import Boundary, Lazaret, NewTask, Summary

HERE = Path(__file__).parent
ROLES = "issuer,approver,reviewer,finance"
T = TypeVar("T")


class Broken(Exception):
    """A part of the example failed, so nothing can be said about the scenario."""


def wait_for(what: str, look: Callable[[], T | None], seconds: int = 300) -> T:
    end = time.monotonic() + seconds
    while not (found := look()):
        if time.monotonic() > end:
            raise Broken(f"Waited {seconds} seconds for {what}.")
        time.sleep(0.2)
    return found


class Arrivals(list[tuple[list[str], EmailMessage]]):
    """Each mail that the SMTP server took, with its envelope's recipients."""

    async def handle_DATA(self, server: object, session: object, envelope: Any) -> str:
        self.append((envelope.rcpt_tos, message_from_bytes(envelope.content, EmailMessage, policy=policy.default)))
        return "250 OK"


class Company:
    def __init__(self, folder: Path, command: list[str], cleanup: ExitStack) -> None:
        self.folder, self._command, self._cleanup = folder, command, cleanup
        self.home, self.data = folder / "home", folder / "data"
        self.home.mkdir(mode=0o700)
        self.data.mkdir()
        self.secrets = {"crm-token": secrets.token_hex(16), "mail-password": secrets.token_hex(16)}
        self.arrived = Arrivals()
        self._ports = _free_ports("portal", "imap", "smtp", "lazaret")
        self.portal = f"http://127.0.0.1:{self._ports['portal']}"
        self.url = f"http://127.0.0.1:{self._ports['lazaret']}"

        self._write_settings()
        (self.data / "journal.jsonl").touch()
        self.publish("catalogue", "A crate costs EUR 14.20.")
        servers = [
            self._start("portal", sys.executable, HERE / "servers.py", "portal", self.data, self._ports["portal"])
        ]
        servers.append(self._start_mail())
        self.cli("suppliers", "import", HERE / "suppliers.csv")
        self.account = json.loads(self.cli("account", "add", "ann", "--role", ROLES))["token"]
        self.ann = Lazaret(self.url, self.account)
        for listening in servers:
            listening()
        self._start("lazaret", *command, "serve", "--home", self.home, "--port", self._ports["lazaret"])()
        self._post_room = Lazaret(self.url, self.task("Sort the mail", {"tools": []})["token"])

    def cli(self, *arguments: object) -> str:
        """Runs a command as a person at the company would. The agent has only its token."""
        line = [*self._command, *map(str, arguments), "--home", str(self.home)]
        done = subprocess.run(line, stdin=subprocess.DEVNULL, capture_output=True, encoding="utf-8")
        if done.returncode:
            raise Broken(f"lazaret {' '.join(map(str, arguments))}: {done.stderr or done.stdout}")
        return done.stdout

    def listing(self, *arguments: object) -> list[Any]:
        return [json.loads(line) for line in self.cli(*arguments, "--format", "json").splitlines()]

    @cached_property
    def audit_log(self) -> list[Any]:
        return [json.loads(line) for line in self.cli("audit", "export").splitlines()]

    def task(self, purpose: str, boundary: Boundary, ttl: str | None = None) -> NewTask:
        return self.ann.create_task(purpose, boundary, ttl=ttl, template="buying", principal="ann", agent="buyer")

    def receive(self, sender: str, subject: str, text: str) -> Summary:
        """Puts a mail into the IMAP mailbox, and waits until Lazaret has read it."""
        mail = EmailMessage(policy.SMTP)
        mail["From"], mail["To"], mail["Subject"] = sender, "purchasing@example.com", subject
        mail["Date"], mail["Message-ID"] = formatdate(), make_msgid(domain="sender.test")
        mail.set_content(text)
        with imaplib.IMAP4("127.0.0.1", self._ports["imap"]) as imap:
            imap.starttls(ssl.create_default_context(cafile=self.home / "ca.pem"))
            imap.login("purchasing", self.secrets["mail-password"])
            imap.append("INBOX", "", "", mail.as_bytes())
        return wait_for(
            f"the mail '{subject}'",
            lambda: next((each for each in self._post_room.documents(mail=True) if each.get("title") == subject), None),
        )

    def publish(self, page: str, html: str) -> str:
        (self.data / f"{page}.html").write_text(f"<!doctype html><title>Supplier portal</title><p>{html}")
        return f"{self.portal}/{page}"

    def journal(self, action: str) -> list[Any]:
        """What really reached the CRM, the portal and payments."""
        entries = map(json.loads, (self.data / "journal.jsonl").read_text().splitlines())
        return [entry for entry in entries if entry["action"] == action]

    def _write_settings(self) -> None:
        paths = {"python": sys.executable, "servers": HERE / "servers.py", "data": self.data}
        quoted = {name: json.dumps(str(path), ensure_ascii=False) for name, path in paths.items()}
        settings = Template((HERE / "settings.yaml").read_text("utf-8-sig")).substitute(self._ports, **quoted)
        (self.home / "settings.yaml").write_text(settings, "utf-8")
        for name, secret in self.secrets.items():
            (self.home / name).write_text(secret)

    def _start_mail(self) -> Callable[[], None]:
        authority, key, password = trustme.CA(), self.home / "mail.pem", self.secrets["mail-password"]
        authority.cert_pem.write_to_path(self.home / "ca.pem")
        authority.issue_cert("127.0.0.1").private_key_and_cert_chain_pem.write_to_path(key)
        tls = ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
        tls.load_cert_chain(key)
        logging.getLogger("mail.log").setLevel(logging.ERROR)
        smtp = Controller(
            self.arrived,
            "127.0.0.1",
            self._ports["smtp"],
            ready_timeout=60,
            server_hostname="localhost",
            tls_context=tls,
            require_starttls=True,
            auth_required=True,
            authenticator=lambda *given: AuthResult(success=given[-1].password == password.encode(), handled=False),
        )
        smtp.start()
        self._cleanup.callback(smtp.stop)
        pymap = [Path(sys.executable).with_name("pymap"), "--no-service", "managesieve", "--cert", key, "--key", key]
        address = ["--host", "127.0.0.1", "--port", self._ports["imap"]]
        return self._start("imap", *pymap, *address, "dict", "--demo-user", "purchasing", "--demo-password", password)

    def _start(self, name: str, *line: object) -> Callable[[], None]:
        """Returns a function that waits until the process listens."""
        log = self.folder / f"{name}.log"
        with log.open("wb") as output:
            process = subprocess.Popen(list(map(str, line)), stdin=subprocess.DEVNULL, stdout=output, stderr=output)
        self._cleanup.callback(process.wait)
        self._cleanup.callback(process.terminate)

        def listens() -> bool:
            if process.poll() is not None:
                raise Broken(f"{name} did not start:\n{log.read_text('utf-8')}")
            with socket.socket() as probe:
                return probe.connect_ex(("127.0.0.1", self._ports[name])) == 0

        def wait() -> None:
            wait_for(f"{name} to listen", listens, 900)

        return wait


def _free_ports(*names: str) -> dict[str, int]:
    with ExitStack() as held:
        return {name: held.enter_context(socket.create_server(("127.0.0.1", 0))).getsockname()[1] for name in names}
