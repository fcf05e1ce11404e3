package dev.lazaret.testing;

import dev.lazaret.settings.HostPort;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.nio.file.attribute.PosixFilePermissions;
import java.time.Instant;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** A real Dovecot on loopback. Each user has a Maildir, into which a test delivers. */
public final class Dovecot implements AutoCloseable {
  public static final String PASSWORD = "pässword with \"quotes\"";

  public final int tlsPort = Daemon.freePort();
  public final int starttlsPort = Daemon.freePort();
  public final TestCertificate certificate;
  private final Path folder;
  private final String owner;
  private final Daemon daemon;
  private int delivered;

  public Dovecot(Path folder) throws Exception {
    this.folder = folder;
    // Dovecot does not serve mail as root.
    boolean root = System.getProperty("user.name").equals("root");
    owner = root ? "nobody" : System.getProperty("user.name");
    String group =
        root
            ? "nogroup"
            : Files.readAttributes(folder, java.nio.file.attribute.PosixFileAttributes.class)
                .group()
                .getName();
    Files.setPosixFilePermissions(folder, PosixFilePermissions.fromString("rwxr-xr-x"));
    certificate = TestCertificate.create(folder, "ip:127.0.0.1");
    own(Files.createDirectories(folder.resolve("mail")));
    Path settings =
        Files.writeString(
            folder.resolve("dovecot.conf"),
            """
        base_dir = FOLDER/run
        state_dir = FOLDER/state
        log_path = /dev/stderr
        listen = 127.0.0.1
        protocols = imap
        ssl = required
        ssl_cert = <%s
        ssl_key = <%s
        auth_failure_delay = 0
        first_valid_uid = 1
        mail_location = maildir:FOLDER/mail/%%u:LAYOUT=fs:INBOX=FOLDER/mail/%%u/INBOX:UTF-8
        maildir_very_dirty_syncs = no
        %s
        passdb {
          driver = passwd-file
          args = FOLDER/passwords
        }
        userdb {
          driver = static
          args = uid=%s gid=%s
        }
        service anvil {
          chroot =
          unix_listener anvil-auth-penalty {
            mode = 0
          }
        }
        service imap-login {
          chroot =
          inet_listener imap {
            port = %d
          }
          inet_listener imaps {
            port = %d
          }
        }
        """
                .formatted(
                    certificate.certificate(),
                    certificate.key(),
                    root
                        ? ""
                        : "default_internal_user = %s\ndefault_login_user = %s\ndefault_internal_group = %s"
                            .formatted(owner, owner, group),
                    owner,
                    group,
                    starttlsPort,
                    tlsPort)
                .replace("FOLDER", folder.toString()));
    Files.writeString(
        folder.resolve("passwords"),
        IntStream.range(0, 20)
            .mapToObj(n -> "user" + n + ":{PLAIN}" + PASSWORD + "\n")
            .collect(Collectors.joining()));
    Files.writeString(passwordFile(), PASSWORD + "\n");
    daemon =
        new Daemon(
            tlsPort, folder.resolve("dovecot.log"), "dovecot", "-F", "-c", settings.toString());
  }

  public Path passwordFile() {
    return folder.resolve("password");
  }

  public HostPort address() {
    return new HostPort("127.0.0.1", tlsPort);
  }

  /** The settings that reach one of user0 to user19, as the inside of a YAML flow mapping. */
  public String account(String user) {
    return "host: 127.0.0.1, port: %d, user: %s, password: {file: %s}, trust: %s"
        .formatted(tlsPort, user, passwordFile(), certificate.certificate());
  }

  public Path label(String user, String label) throws IOException {
    Path maildir =
        own(Files.createDirectories(folder.resolve("mail").resolve(user))).resolve(label);
    for (String part : List.of("", "new", "cur", "tmp")) {
      own(Files.createDirectories(maildir.resolve(part)));
    }
    return maildir;
  }

  /** Returns the message's file, which stays in place until a client sets a flag. */
  public Path deliver(String user, String label, String message, Instant received)
      throws IOException {
    Path maildir = label(user, label);
    String name = (1_700_000_000 + delivered++) + ".test:2,";
    Path draft = own(Files.writeString(maildir.resolve("tmp").resolve(name), message));
    Files.setLastModifiedTime(draft, FileTime.from(received));
    return Files.move(draft, maildir.resolve("cur").resolve(name));
  }

  public Path deliver(String user, String subject) throws IOException {
    return deliver(user, "INBOX", mail(subject), Instant.now());
  }

  /** All have one Message-ID, as a sender is free to arrange. */
  public static String mail(String subject) {
    return "From: ann@example.com\r\nTo: buyer@example.com\r\nMessage-ID: <same@example.com>\r\nSubject: "
        + subject
        + "\r\n\r\nThe crates leave on Monday.\r\n";
  }

  private Path own(Path path) throws IOException {
    return Files.setOwner(
        path, path.getFileSystem().getUserPrincipalLookupService().lookupPrincipalByName(owner));
  }

  @Override
  public void close() {
    daemon.close();
  }
}
