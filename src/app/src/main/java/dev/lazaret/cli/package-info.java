/** The {@code lazaret} command line. Start at {@code Main}, which lists the commands. */
package dev.lazaret.cli;
