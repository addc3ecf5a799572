package dev.orrery.cluster.internal.protocol;

/**
 * A message, with what routes it.
 *
 * @param term the term of the clock that it belongs to. One of another term is dropped.
 * @param call the number of the call that it makes or answers, or 0 if it wants no reply
 */
public record Envelope(long term, long call, Message<?> message) {
  /**
   * Leads to the shapes that need not be spelled out: those of messages, and of the usual answers.
   */
  public record Shapes(Envelope envelope, NodeReport report, ToShard.Changed changed) {}
}
