// The shapes of the API, as schemas/openapi.yaml gives them. A newer service may add keys.

export type Verdict = "clean" | "sanitized" | "flagged" | "quarantined" | "rejected";

export interface Reason {
  code: string;
  message: string;
}

export interface Finding {
  kind: string;
  rule: string;
  action: string;
  count: number;
}

/** A withheld document has a reason and no text. */
export interface Document {
  id: string;
  origin: "external";
  verdict: Verdict;
  reason?: Reason;
  approval?: string;
  title?: string;
  text?: string;
  mail?: Record<string, unknown>;
  source: Record<string, unknown>;
  checks: Record<string, unknown>;
  links: { id: number; url: string }[];
  fields: Record<string, { value: unknown; origin: "external" }>;
  findings: Finding[];
  attachments: Document[];
}

export interface Summary {
  id: string;
  verdict: Verdict;
  channel: string;
  date: string;
  name?: string;
  title?: string;
  sender?: string;
  thread?: string;
}

export interface Scan {
  verdict: Verdict;
  text: string;
  findings: Finding[];
}

export interface Search {
  verdict: Verdict;
  reason?: Reason;
  /** The passages in a fence, for a prompt. */
  content: string;
  passages: { id: string; page?: number; offset: number; length: number; text: string }[];
}

export interface Provenance {
  external: boolean;
  on_record: boolean;
  documents: string[];
  seen: string[];
}

export interface Verification {
  ok: boolean;
  unsupported: { value: string; kind: string }[];
  supported: { value: string; kind: string; document: string }[];
  findings: { kind: string; start: number; end: number; message: string }[];
}

export interface Tool {
  name: string;
  effect: string;
  description?: string;
  input_schema: Record<string, unknown>;
}

export interface Result {
  origin?: "external";
  verdict?: Verdict;
  text?: string;
  structured?: unknown;
  error?: boolean;
  message_id?: string;
  documents?: string[];
}

/** An allowed call has succeeded only if its outcome is "done". */
export interface Decision {
  decision: "allowed" | "pending" | "denied";
  rule: string;
  message: string;
  approval: string | null;
  documents: string[];
  outcome?: "running" | "done" | "failed" | "not-sent" | "uncertain";
  repeated?: boolean;
  result?: Result;
}

export interface NewTask {
  task: string;
  token: string;
  expires_at: string;
}

export interface Boundary {
  tools?: string[];
  bindings?: Record<string, string>;
  recipients?: string[];
  hosts?: string[];
  urls?: string[];
  mail?: Record<string, unknown>;
  confidential_terms?: string[];
  protected_texts?: string[];
  strict?: boolean;
  no_collapsed?: boolean;
  fields_only?: boolean;
  profile?: string;
  requests?: number;
  bytes?: number;
}

/** With a task's token this makes a sub-task. An issuer also gives the last three. */
export interface TaskRequest {
  purpose: string;
  boundary?: Boundary;
  ttl?: string;
  documents?: string[];
  template?: string;
  principal?: string;
  agent?: string;
}

export interface ReadOptions {
  profile?: string;
  fields_only?: boolean;
  items?: string;
  include?: string;
  main?: boolean;
  ocr?: "auto" | "off";
}

export interface Part {
  page?: number;
  section?: string;
  start?: number;
  length?: number;
}

export interface Filter {
  mail?: boolean;
  sender?: string;
  thread?: string;
  since?: string;
  until?: string;
}

export type Mail = {
  to: string[];
  cc?: string[];
  bcc?: string[];
  reply_to?: string[];
  in_reply_to?: string;
} & ({ template: string; values: Record<string, string> } | { subject: string; text: string });
