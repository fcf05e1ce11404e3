/**
 * Reads finished files from watched folders, and never changes those folders. Start at {@code
 * FolderSource}.
 */
package dev.lazaret.intake.folder;
