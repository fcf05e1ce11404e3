/**
 * What all nodes share about calls: limits, acting once, approvals and the record. Tools, mail and
 * held fetches all pass through {@link dev.lazaret.gateway.ledger.Ledger}. People answer through
 * {@link dev.lazaret.gateway.ledger.Approvals}.
 */
package dev.lazaret.gateway.ledger;
