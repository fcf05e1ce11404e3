package dev.lazaret.gateway.mail;

/**
 * A mail as an agent asked for it.
 *
 * @param agentText the part of it that the agent chose: the values, or the subject and the text
 * @param reply its template or its subject says that it answers something
 */
record Draft(OutgoingMail mail, Slot.Freedom freedom, String agentText, boolean reply) {}
