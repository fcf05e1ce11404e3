/**
 * Loads the operator's rule packs, profiles and suppliers, since the analysis module may not read
 * files. Start with {@link dev.lazaret.policy.LiveRules}.
 */
package dev.lazaret.policy;
