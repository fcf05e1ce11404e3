/**
 * Finds requests to change bank details and accounts that are not on a supplier's record, and masks
 * those details. Start with {@link dev.lazaret.payment.PaymentCheck}.
 */
package dev.lazaret.payment;
