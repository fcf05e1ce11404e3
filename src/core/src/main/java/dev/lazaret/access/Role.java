package dev.lazaret.access;

import dev.lazaret.wire.Coded;

/** What an account may do. No role includes another. An agent has a task and no account. */
public enum Role implements Coded {
  /** Creates tasks within the operator's templates. */
  ISSUER,
  /** Manages tasks, accounts, rules, suppliers and blocks. */
  OPERATOR,
  /** Sees evidence and works the whole queue. */
  REVIEWER,
  /** Works the payment changes in the queue, and sees nothing else. */
  FINANCE,
  /** Sees the calls that the gateway holds, and approves or denies them. */
  APPROVER
}
