"""The shapes of the API, as schemas/openapi.yaml gives them. A newer service may add keys."""

from typing import Any, Literal, NotRequired, TypedDict

Verdict = Literal["clean", "sanitized", "flagged", "quarantined", "rejected"]


class Reason(TypedDict):
    code: str
    message: str


class Finding(TypedDict):
    kind: str
    rule: str
    action: str
    count: int


class Field(TypedDict):
    value: Any
    origin: Literal["external"]
    location: NotRequired[dict[str, int | str]]


class Link(TypedDict):
    id: int
    url: str


class Document(TypedDict):
    """A withheld document has a reason and no text."""

    id: str
    origin: Literal["external"]
    verdict: Verdict
    reason: NotRequired[Reason]
    approval: NotRequired[str]
    title: NotRequired[str]
    text: NotRequired[str]
    mail: NotRequired[dict[str, Any]]
    source: dict[str, Any]
    checks: dict[str, Any]
    links: list[Link]
    fields: dict[str, Field]
    findings: list[Finding]
    attachments: list["Document"]


class Summary(TypedDict):
    id: str
    verdict: Verdict
    channel: str
    date: str
    name: NotRequired[str]
    title: NotRequired[str]
    sender: NotRequired[str]
    thread: NotRequired[str]


class Scan(TypedDict):
    verdict: Verdict
    text: str
    findings: list[Finding]


class Passage(TypedDict):
    id: str
    page: NotRequired[int]
    offset: int
    length: int
    text: str


class Search(TypedDict):
    """The content is the passages in a fence, for a prompt."""

    verdict: Verdict
    reason: NotRequired[Reason]
    content: str
    passages: list[Passage]


class Provenance(TypedDict):
    external: bool
    on_record: bool
    documents: list[str]
    seen: list[str]


class Value(TypedDict):
    value: str
    kind: str
    document: NotRequired[str]


class ReplyFinding(TypedDict):
    kind: str
    start: int
    end: int
    message: str


class Verification(TypedDict):
    ok: bool
    unsupported: list[Value]
    supported: list[Value]
    findings: list[ReplyFinding]


class Tool(TypedDict):
    name: str
    effect: str
    description: NotRequired[str]
    input_schema: dict[str, Any]


class Result(TypedDict, total=False):
    origin: Literal["external"]
    verdict: Verdict
    text: str
    structured: Any
    error: bool
    message_id: str
    documents: list[str]


class Decision(TypedDict):
    """An allowed call has succeeded only if its outcome is "done"."""

    decision: Literal["allowed", "pending", "denied"]
    rule: str
    message: str
    approval: str | None
    documents: list[str]
    outcome: NotRequired[Literal["running", "done", "failed", "not-sent", "uncertain"]]
    repeated: NotRequired[bool]
    result: NotRequired[Result]


class NewTask(TypedDict):
    task: str
    token: str
    expires_at: str


class Boundary(TypedDict, total=False):
    tools: list[str]
    bindings: dict[str, str]
    recipients: list[str]
    hosts: list[str]
    urls: list[str]
    mail: dict[str, Any]
    confidential_terms: list[str]
    protected_texts: list[str]
    strict: bool
    no_collapsed: bool
    fields_only: bool
    profile: str
    requests: int
    bytes: int


class ReadOptions(TypedDict, total=False):
    profile: str
    fields_only: bool
    items: str
    include: str
    main: bool
    ocr: Literal["auto", "off"]


class Part(TypedDict, total=False):
    page: int
    section: str
    start: int
    length: int


class Filter(TypedDict, total=False):
    mail: bool
    sender: str
    thread: str
    since: str
    until: str


class Mail(TypedDict, total=False):
    """A template with its values, or a subject and a text."""

    template: str
    values: dict[str, str]
    subject: str
    text: str
    cc: list[str]
    bcc: list[str]
    reply_to: list[str]
    in_reply_to: str
