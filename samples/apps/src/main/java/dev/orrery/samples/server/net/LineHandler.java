package dev.orrery.samples.server.net;

/** Serves one connection, on the network's thread. What it throws ends that connection alone. */
public interface LineHandler {
  /** Takes a line. The next comes only once this one has had its reply. */
  void onLine(String line);

  /** May send news. It is called only while all earlier output has gone out. */
  void onRefresh();

  /** Is called once, however the connection ends, unless the whole network closes. */
  void onClose();
}
