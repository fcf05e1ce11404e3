package dev.lazaret.cli;

import dev.lazaret.egress.EgressProxy;
import dev.lazaret.egress.EgressSettings;
import dev.lazaret.egress.Tunnels;
import dev.lazaret.settings.HostPort;
import dev.lazaret.settings.Settings;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CountDownLatch;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
    name = "proxy",
    description = "Runs the egress proxy alone, so that all else can be firewalled.")
final class ProxyCommand extends BaseCommand {
  @Mixin private HomeOption home;

  @Option(names = "--port", defaultValue = "4750", description = "Default: ${DEFAULT-VALUE}.")
  private int port;

  @Option(
      names = "--bind",
      defaultValue = "127.0.0.1",
      paramLabel = "ADDRESS",
      description = "Default: ${DEFAULT-VALUE}.")
  private String bind;

  @Option(
      names = "--allow-address",
      paramLabel = "HOST:PORT",
      description = "Lets the proxy reach this non-public address.")
  private List<HostPort> allowed = new ArrayList<>();

  @Override
  public Integer call() throws InterruptedException {
    System.setProperty("org.slf4j.simpleLogger.log." + EgressProxy.class.getName(), "info");
    Settings settings = home.settings();
    EgressSettings egress = EgressSettings.from(settings, allowed);
    byte[] key = Tunnels.sharedKey(settings, egress);
    try (EgressProxy proxy = EgressProxy.start(settings, egress, key, new HostPort(bind, port))) {
      err().println("The egress proxy listens on " + proxy.address() + ".");
      new CountDownLatch(1).await();
    }
    return ExitStatus.DELIVERED;
  }
}
