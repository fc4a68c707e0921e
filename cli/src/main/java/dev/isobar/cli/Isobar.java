package dev.isobar.cli;

import dev.isobar.core.balancer.PolicyFailure;
import dev.isobar.core.model.BadInput;
import dev.isobar.study.IsobarVersion;
import dev.isobar.text.Table;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.UncheckedIOException;
import java.nio.file.FileSystemException;
import java.util.Comparator;
import java.util.ServiceLoader;
import java.util.stream.Stream;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.ParseResult;
import picocli.CommandLine.ScopeType;

/** The entry point. Exit status 0 is success, 2 is bad input, 1 is any other failure. */
@Command(
    name = "isobar",
    description =
        "A federation of simulated data centres, for trying load-balancing and power policies.",
    mixinStandardHelpOptions = true,
    scope = ScopeType.INHERIT)
public final class Isobar {
  private Isobar() {}

  public static void main(String[] arguments) {
    // No option needs these, and looking for them takes picocli longer than a small run takes.
    System.setProperty("picocli.disable.closures", "true");
    System.setProperty("picocli.converters.excludes", "java.sql.*,java.time.*");
    try {
      System.exit(commandLine(arguments).execute(arguments));
    } catch (OutOfMemoryError e) {
      System.err.println("isobar: out of memory. Give it more, for example with JAVA_OPTS=-Xmx8g.");
      System.exit(ExitCode.SOFTWARE);
    }
  }

  /** Runs a command in this JVM, and returns its exit status. */
  public static int run(PrintWriter out, PrintWriter err, String... arguments) {
    return commandLine(arguments).setOut(out).setErr(err).execute(arguments);
  }

  private static CommandLine commandLine(String[] arguments) {
    CommandLine root = new CommandLine(new Isobar());
    commands(arguments.length > 0 ? arguments[0] : "")
        .forEach(command -> root.addSubcommand(command.get()));
    // Inherited through @Command, the version would be read at every start, which opens many jars.
    Stream.concat(Stream.of(root), root.getSubcommands().values().stream())
        .forEach(command -> command.getCommandSpec().versionProvider(Isobar::version));
    return root.setExpandAtFiles(false)
        .setCaseInsensitiveEnumValuesAllowed(true)
        .setExecutionExceptionHandler(Isobar::explain);
  }

  /** The command of this name alone, since reading a command's options is slow; or else all. */
  private static Stream<ServiceLoader.Provider<Subcommand>> commands(String asked) {
    ServiceLoader<Subcommand> loader = ServiceLoader.load(Subcommand.class);
    return loader.stream()
        .filter(command -> name(command).equals(asked))
        .findFirst()
        .map(Stream::of)
        .orElseGet(() -> loader.stream().sorted(Comparator.comparing(Isobar::name)));
  }

  private static String name(ServiceLoader.Provider<Subcommand> command) {
    return command.type().getAnnotation(Command.class).name();
  }

  private static String[] version() {
    return new String[] {"isobar " + IsobarVersion.number()};
  }

  private static int explain(Exception failure, CommandLine command, ParseResult parsed)
      throws Exception {
    PrintWriter err = command.getErr();
    if (failure instanceof BadInput) {
      // It quotes what the user gave, which may hold escape codes.
      ("isobar: " + failure.getMessage()).lines().map(Table::printable).forEach(err::println);
      return ExitCode.USAGE;
    }
    if (failure instanceof PolicyFailure) {
      err.println("isobar: " + failure.getMessage());
      if (failure.getCause() != null && !(failure.getCause() instanceof BadInput)) {
        // The policy's author needs to see where it threw.
        failure.getCause().printStackTrace(err);
      }
      return ExitCode.SOFTWARE;
    }
    if (failure instanceof IOException || failure instanceof UncheckedIOException) {
      // One of these says only which file, and leaves the cause to its class's name.
      String message =
          failure instanceof FileSystemException ? failure.toString() : failure.getMessage();
      err.println(Table.printable("isobar: " + message));
      return ExitCode.SOFTWARE;
    }
    throw failure;
  }
}
