package dev.orrery.samples.server;

import dev.orrery.samples.server.syntax.Arguments;
import dev.orrery.samples.server.syntax.Grammar;
import java.math.BigDecimal;
import java.util.function.Consumer;

/** The lines that a client may send, and what each has its {@link Client} do. */
final class Protocol {
  private static final Grammar<Consumer<Client>> GRAMMAR = define();

  private Protocol() {}

  static Consumer<Client> parse(String line) {
    return GRAMMAR.parse(line);
  }

  private static Grammar<Consumer<Client>> define() {
    Grammar<Consumer<Client>> grammar = new Grammar<>();
    grammar.add("login PLAYER", "Enter the game", line -> c -> c.logIn(line.name("PLAYER")));
    grammar.add("walk X Z", "Walk there", line -> c -> c.send(new Players.Walk(Point.of(line))));
    grammar.add(
        "dig X Z", "Dig a wall", line -> c -> c.ask(new Digging.Dig(Point.of(line)), item -> item));
    grammar.add(
        "build X Z", "Build a wall", line -> c -> c.send(new Digging.Build(Point.of(line))));
    grammar.add(
        "offer COUNT ITEM for PRICE COIN",
        "Offer a trade",
        line -> c -> c.send(new Trades.Offer(terms(line))));
    grammar.add("withdraw", "Take it back", line -> c -> c.send(new Trades.Offer(null)));
    grammar.add(
        "accept PLAYER COUNT ITEM for PRICE COIN",
        "Accept an offer",
        line -> c -> c.send(new Trades.Accept(line.name("PLAYER"), terms(line))));
    grammar.add(
        "buy ORDER COUNT ITEM",
        "Buy in the shop",
        line ->
            c ->
                c.ask(
                    new Shop.Buy(line.whole("ORDER"), stack(line, "COUNT", "ITEM")),
                    BigDecimal::toPlainString));
    grammar.add("sync", "Bring the view up to date", line -> Client::sync);
    grammar.add("help", "List the commands", line -> c -> c.help(grammar.help()));
    grammar.add("quit", "Leave the game", line -> c -> c.dismiss("goodbye"));
    return grammar;
  }

  private static Trades.Terms terms(Arguments line) {
    return new Trades.Terms(stack(line, "COUNT", "ITEM"), stack(line, "PRICE", "COIN"));
  }

  private static Items.Stack stack(Arguments line, String count, String item) {
    long number = line.whole(count);
    if (number < 1 || number > Items.Stack.MAX_COUNT) {
      throw line.wrong(count, "from 1 to " + Items.Stack.MAX_COUNT);
    }
    return new Items.Stack(line.text(item), (int) number);
  }
}
