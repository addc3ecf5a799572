package dev.orrery.disk;

import dev.orrery.persistence.SaveStore;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;
import java.util.stream.IntStream;

/**
 * A disk in memory that counts its calls from 0, and fails those that it is told to. It remembers
 * its volume after each, so one run shows what a power cut at any of them would have left.
 */
public final class Disk {
  final Set<DiskChannel> openChannels = ConcurrentHashMap.newKeySet();

  /** What every sync of a folder fails with, if anything, in the words of the C library. */
  volatile String folderSyncError = "";

  /** What every attempt to lock a file fails with, if anything. */
  volatile String lockError = "";

  /** Two deep, so that a store has to make a parent as well. */
  private final Path folder = new DiskFileSystem(this).getPath("/worlds/one");

  private final Volume volume;
  private final List<Volume> history = new ArrayList<>();
  private final List<String> calls = new ArrayList<>();
  private Fault fault = Fault.ONCE;
  private volatile Runnable beforeEachCall = () -> {};
  private volatile Consumer<String> onEachCall = call -> {};
  private int faultyCall = Integer.MAX_VALUE;

  public enum Fault {
    /** One call fails. A write leaves a part of its bytes, and a sync drops what it was to keep. */
    ONCE,
    /** One call does its work, and then reports a failure. */
    ONCE_AFTER_ITS_WORK,
    /** A call fails, and so do all later ones until the disk is healed. */
    FOR_GOOD
  }

  interface Call<T> {
    T on(Volume volume) throws IOException;
  }

  interface Action {
    void on(Volume volume) throws IOException;
  }

  public Disk() {
    this(new Volume());
  }

  public Disk(Volume start) {
    volume = start.copy();
    history.add(volume.copy());
  }

  public SaveStore store() {
    return SaveStore.folder(folder);
  }

  /** The store as one more process sees it, whose locks are its own. */
  public SaveStore mount() {
    return SaveStore.folder(new DiskFileSystem(this).getPath(folder.toString()));
  }

  /** Lets the caller of each call be held up first. */
  public void beforeEachCall(Runnable delay) {
    beforeEachCall = delay;
  }

  /** Shows each call, as its name and its file's, at the last moment at which it can be failed. */
  public void onEachCall(Consumer<String> watcher) {
    onEachCall = watcher;
  }

  public boolean hasOpenFiles() {
    return !openChannels.isEmpty();
  }

  /** Fails the call that comes after that many more. */
  public synchronized void fail(Fault how, int callsFromNow) {
    fault = how;
    faultyCall = calls.size() + callsFromNow;
  }

  /** Says whether the fault was reached. */
  public synchronized boolean heal() {
    boolean reached = calls.size() > faultyCall;
    faultyCall = Integer.MAX_VALUE;
    return reached;
  }

  public synchronized int calls() {
    return calls.size();
  }

  public synchronized Volume after(int callCount) {
    return history.get(callCount);
  }

  synchronized Volume now() {
    return volume.copy();
  }

  /** The number of the last call of that name. */
  synchronized int lastCall(String name) {
    return IntStream.range(0, calls.size())
        .filter(call -> calls.get(call).startsWith(call + " " + name + " "))
        .max()
        .orElseThrow();
  }

  /** Whether a file whose name ends like that could not be read. */
  synchronized boolean failedToRead(String ending) {
    return calls.stream()
        .anyMatch(call -> call.matches("\\d+ (open|read|close) .*" + ending + " FAILS"));
  }

  /** The last few of that many calls, for a failure's message. */
  public synchronized List<String> callsUpTo(int callCount) {
    return List.copyOf(calls.subList(Math.max(0, callCount - 12), callCount));
  }

  synchronized Set<String> files() {
    try {
      return volume.list(folder);
    } catch (NoSuchFileException e) {
      return Set.of();
    }
  }

  synchronized byte[] bytes(String file) {
    try {
      return volume.read(volume.find(folder.resolve(file)));
    } catch (NoSuchFileException e) {
      throw new AssertionError(e);
    }
  }

  String text(String file) {
    return new String(bytes(file), StandardCharsets.UTF_8);
  }

  void run(String name, Path path, Action action) throws IOException {
    call(
        name,
        path,
        on -> {
          action.on(on);
          return true;
        });
  }

  <T> T call(String name, Path path, Call<T> work) throws IOException {
    return call(name, path, work, on -> {});
  }

  <T> T call(String name, Path path, Call<T> work, Action onFailure) throws IOException {
    beforeEachCall.run();
    onEachCall.accept(name + " " + path.getFileName());
    return perform(name, path, work, onFailure);
  }

  private synchronized <T> T perform(String name, Path path, Call<T> work, Action onFailure)
      throws IOException {
    int number = calls.size();
    boolean fails = fault == Fault.FOR_GOOD ? number >= faultyCall : number == faultyCall;
    calls.add(number + " " + name + " " + path.getFileName() + (fails ? " FAILS" : ""));
    try {
      if (!fails) {
        return work.on(volume);
      } else if (fault == Fault.ONCE_AFTER_ITS_WORK) {
        work.on(volume);
      } else {
        onFailure.on(volume);
      }
      throw new InjectedFailure(calls.get(number));
    } finally {
      history.add(volume.copy());
    }
  }

  /** It has no stack trace, since thousands are logged. */
  private static final class InjectedFailure extends IOException {
    private static final long serialVersionUID = 1;

    InjectedFailure(String call) {
      super("injected failure: " + call);
    }

    @Override
    public synchronized Throwable fillInStackTrace() {
      return this;
    }
  }
}
