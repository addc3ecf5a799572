package dev.orrery.samples.bot;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.Random;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Consumer;
import java.util.function.IntSupplier;
import org.jspecify.annotations.Nullable;

/**
 * Plays on a thread of its own, and connects again whenever it loses the server. It repeats an
 * order until it has had an answer, as any client of the shop must.
 */
public final class Bot implements AutoCloseable {
  private static final int MAX_STALL_MILLIS = 20_000;
  private static final int UNREAD_REPLIES = 1000;
  private static final int MAX_THINK_MILLIS = 1000;
  private static final Duration GLANCE = Duration.ofMillis(50);
  private static final List<String> BAD_LINES =
      List.of(
          "",
          "fly",
          "walk NaN 1e999",
          "dig 1",
          "buy -1 1 gem",
          "buy 1 99999999999 gem",
          "offer -5 gem for 1 gem",
          "accept x\rok 1 gem for 1 ore",
          "login twice");

  private final Plan plan;
  private final Random random;
  private final Moves moves;
  private final Thread thread;
  private final Map<String, Long> counts = new ConcurrentHashMap<>();
  private final Queue<CompletableFuture<Mirror.Scene>> looks = new ConcurrentLinkedQueue<>();
  private volatile boolean isResting;
  private volatile boolean isClosed;
  private volatile @Nullable Link link;
  private volatile String problem = "";
  private volatile @Nullable RuntimeException failure;
  private long lastOrder;

  /** How many gems the order that awaits an answer is for, or 0 if there is none. */
  private int gemsOrdered;

  /**
   * What a bot is to do.
   *
   * @param port where the server listens now, or 0 while it is known to be down
   * @param range how far from {@code 0 0} the bot may make its home, along each axis
   * @param receipts takes each purchase as the ledger should have it, without the key
   */
  public record Plan(
      String name, IntSupplier port, int range, Fault fault, Consumer<String> receipts) {}

  /** A bot that waits for {@link #start}. Its choices are seeded by its name. */
  public Bot(Plan plan) {
    this.plan = plan;
    random = new Random(plan.name.hashCode() * 0x9E3779B97F4A7C15L);
    moves = new Moves(random, plan.range);
    thread = new Thread(this::run, plan.name);
    thread.setDaemon(true);
  }

  /** Starts to play. */
  public void start() {
    thread.start();
  }

  /** The player's name. */
  public String name() {
    return plan.name;
  }

  /** How often each thing has happened, such as {@code dig ok} or {@code login ok}. */
  public Map<String, Long> counts() {
    return Map.copyOf(counts);
  }

  /** Why it last lost or failed to reach the server, or empty. */
  public String problem() {
    return problem;
  }

  /** Stops playing, and gives what it sees once it is logged in and all has been answered. */
  public CompletableFuture<Mirror.Scene> rest() {
    CompletableFuture<Mirror.Scene> look = new CompletableFuture<>();
    isResting = true;
    looks.add(look);
    failLooksIfBroken();
    return look;
  }

  /** Plays on after {@link #rest}. */
  public void play() {
    isResting = false;
  }

  /** Hangs up for good. It throws if the server ever broke the protocol. */
  @Override
  public void close() throws IOException {
    isClosed = true;
    Link open = link;
    if (open != null) {
      open.close();
    }
    if (failure != null) {
      throw new IllegalStateException(plan.name + ": " + failure.getMessage(), failure);
    }
  }

  private void run() {
    try {
      while (!isClosed) {
        int port = plan.port.getAsInt();
        if (port != 0) {
          visit(port);
        }
        pause(100 + random.nextInt(200));
      }
    } catch (RuntimeException broken) {
      failure = broken;
      failLooksIfBroken();
    }
  }

  private void visit(int port) {
    try (Link opened = new Link(port)) {
      link = opened;
      String[] welcome = require(ask(opened, "login " + plan.name)).split(" ", -1);
      lastOrder = gemsOrdered > 0 ? lastOrder : Long.parseLong(welcome[2]);
      while (!isClosed) {
        takeTurn(opened);
      }
    } catch (IOException lost) {
      problem = String.valueOf(lost.getMessage());
    }
  }

  private void takeTurn(Link server) throws IOException {
    if (gemsOrdered > 0) {
      count("orders repeated");
      buy(server);
    } else if (isResting) {
      CompletableFuture<Mirror.Scene> look = looks.peek();
      if (look != null) {
        look.complete(server.sync());
        looks.remove();
      }
    } else if (plan.fault != Fault.NONE && random.nextInt(8) == 0) {
      misbehave(server);
    } else if (random.nextInt(10) == 0) {
      newOrder();
      buy(server);
    } else if (ask(server, moves.next(server.mirror)).startsWith("error")) {
      throw new IllegalStateException("the server did not understand a move");
    }
    Duration wait = isResting ? GLANCE : Duration.ofMillis(random.nextInt(MAX_THINK_MILLIS));
    if (server.readFor(wait) != null) {
      throw new IllegalStateException("the server sent a reply to nothing");
    }
  }

  private void newOrder() {
    lastOrder++;
    gemsOrdered = 1 + random.nextInt(5);
  }

  private String order() {
    return "buy " + lastOrder + " " + gemsOrdered + " gem";
  }

  private void buy(Link server) throws IOException {
    String reply = ask(server, order());
    if (reply.startsWith("ok ")) {
      plan.receipts.accept(
          "%s %s gem:%s %s".formatted(plan.name, lastOrder, gemsOrdered, reply.substring(3)));
    }
    gemsOrdered = reply.startsWith("retry") ? gemsOrdered : 0;
  }

  private void misbehave(Link server) throws IOException {
    count("faults " + plan.fault);
    if (plan.fault == Fault.STALL) {
      stall(server);
    } else if (plan.fault == Fault.HANG_UP) {
      newOrder();
      server.write((order() + "\n").getBytes(UTF_8));
      pause(random.nextInt(100));
      throw new IOException("it hung up");
    } else {
      server.write(rubbish());
      server.write(new byte[] {'\n'});
      if (server.reply().startsWith("ok")) {
        throw new IllegalStateException("the server obeyed rubbish");
      }
    }
  }

  /** A quiet view would take minutes to fill the sockets' buffers, so replies fill them. */
  private void stall(Link server) throws IOException {
    server.write("help\n".repeat(UNREAD_REPLIES).getBytes(UTF_8));
    long end = System.nanoTime() + random.nextInt(MAX_STALL_MILLIS) * 1_000_000L;
    while (!isResting && !isClosed && System.nanoTime() - end < 0) {
      pause(GLANCE.toMillis());
    }
    for (int i = 0; i < UNREAD_REPLIES; i++) {
      server.reply();
    }
    count("stalls survived");
  }

  /** One line, without its end. */
  private byte[] rubbish() {
    if (random.nextBoolean()) {
      return BAD_LINES.get(random.nextInt(BAD_LINES.size())).getBytes(UTF_8);
    }
    byte[] bytes = new byte[random.nextInt(8) == 0 ? 100_000 : 20 + random.nextInt(500)];
    random.nextBytes(bytes);
    for (int i = 0; i < bytes.length; i++) {
      bytes[i] = bytes[i] == '\n' ? 0 : bytes[i];
    }
    return bytes;
  }

  private String ask(Link server, String line) throws IOException {
    String reply = server.ask(line);
    count(line.split(" ", 2)[0] + " " + reply.split(" ", 2)[0]);
    return reply;
  }

  private void count(String what) {
    counts.merge(what, 1L, Long::sum);
  }

  private void failLooksIfBroken() {
    RuntimeException broken = failure;
    if (broken != null) {
      looks.forEach(look -> look.completeExceptionally(broken));
    }
  }

  private static String require(String reply) throws IOException {
    if (!reply.startsWith("ok")) {
      throw new IOException(reply);
    }
    return reply;
  }

  private static void pause(long millis) {
    LockSupport.parkNanos(TimeUnit.MILLISECONDS.toNanos(millis));
  }
}
