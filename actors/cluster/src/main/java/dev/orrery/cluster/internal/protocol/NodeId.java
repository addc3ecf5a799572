package dev.orrery.cluster.internal.protocol;

/**
 * One member of a cluster. A node that starts again at the same address has another id.
 *
 * @param path of the actor that takes its frames
 */
public record NodeId(String path) {
  /** Its host and port. */
  public String address() {
    return path.replaceFirst("^[^@]*@([^/]*).*", "$1");
  }
}
