package dev.lazaret.gateway.ledger;

/** The ledger's answer to an action: a final decision, or the permit to do it now. */
public sealed interface Admission permits Decision, Permit {}
