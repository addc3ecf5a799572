package dev.orrery.samples.server.syntax;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Collectors;

/**
 * A table of commands. A line that fits none throws {@link IllegalArgumentException}, with the
 * nearest command or its usage.
 *
 * @param <A> what a line is turned into
 */
public final class Grammar<A> {
  private static final int MAX_USAGES_IN_AN_ERROR = 6;

  private final Map<String, List<Form<A>>> commands = new LinkedHashMap<>();

  private record Form<A>(Usage usage, String help, Function<Arguments, ? extends A> parser) {}

  /** Adds one form of a command. The first that fits a line is used. */
  public void add(String usage, String help, Function<Arguments, ? extends A> parser) {
    Form<A> form = new Form<>(new Usage(usage), help, parser);
    commands.computeIfAbsent(form.usage.part(0), name -> new ArrayList<>()).add(form);
  }

  /** Parses a line, which may start with a slash. */
  public A parse(String line) {
    List<String> words = new ArrayList<>(Lines.words(line));
    if (words.isEmpty()) {
      throw new IllegalArgumentException("the line has no command");
    }
    words.set(0, words.get(0).replaceFirst("^/(?=.)", ""));
    List<Form<A>> forms = formsOf(words.get(0));
    for (Form<A> form : forms) {
      Optional<Arguments> arguments = form.usage.match(words);
      if (arguments.isPresent()) {
        return form.parser.apply(arguments.get());
      }
    }
    throw new IllegalArgumentException("usage: " + nearestUsages(forms, words));
  }

  /** A line for each form of each command. */
  public String help() {
    return commands.keySet().stream().map(this::help).collect(Collectors.joining("\n"));
  }

  /** A line for each form of one command. */
  public String help(String command) {
    return formsOf(command.replaceFirst("^/", "")).stream()
        .map(form -> "%-53s %s".formatted(form.usage, form.help))
        .collect(Collectors.joining("\n"));
  }

  private List<Form<A>> formsOf(String command) {
    String name = command.toLowerCase(Locale.ROOT);
    List<Form<A>> forms = commands.get(name);
    if (forms != null) {
      return forms;
    }
    String advice =
        commands.keySet().stream()
            .filter(
                known ->
                    distance(name, known) <= Math.max(1, known.length() / 3)
                        || (name.length() > 2 && known.startsWith(name)))
            .min(Comparator.comparingInt(known -> distance(name, known)))
            .map(known -> "did you mean " + known + "?")
            .orElse("type help for a list");
    throw new IllegalArgumentException("there is no command \"" + command + "\"; " + advice);
  }

  private String nearestUsages(List<Form<A>> forms, List<String> words) {
    int best = forms.stream().mapToInt(form -> form.usage.agreement(words)).max().orElseThrow();
    List<Usage> nearest =
        forms.stream().map(Form::usage).filter(usage -> usage.agreement(words) == best).toList();
    if (nearest.size() <= MAX_USAGES_IN_AN_ERROR) {
      return nearest.stream().map(Usage::toString).collect(Collectors.joining("; "));
    }
    return "%s %s ...; see help %s"
        .formatted(
            String.join(" ", words.subList(0, best)),
            nearest.stream()
                .map(usage -> usage.part(best))
                .distinct()
                .collect(Collectors.joining("|")),
            nearest.get(0).part(0));
  }

  /** How many letters must be added, dropped, changed or swapped with their neighbour. */
  private static int distance(String typed, String known) {
    int[][] edits = new int[typed.length() + 1][known.length() + 1];
    for (int i = 0; i <= typed.length(); i++) {
      for (int j = 0; j <= known.length(); j++) {
        if (i == 0 || j == 0) {
          edits[i][j] = i + j;
          continue;
        }
        int change = edits[i - 1][j - 1] + (typed.charAt(i - 1) == known.charAt(j - 1) ? 0 : 1);
        edits[i][j] = Math.min(change, Math.min(edits[i - 1][j], edits[i][j - 1]) + 1);
        if (i > 1
            && j > 1
            && typed.charAt(i - 1) == known.charAt(j - 2)
            && typed.charAt(i - 2) == known.charAt(j - 1)) {
          edits[i][j] = Math.min(edits[i][j], edits[i - 2][j - 2] + 1);
        }
      }
    }
    return edits[typed.length()][known.length()];
  }
}
