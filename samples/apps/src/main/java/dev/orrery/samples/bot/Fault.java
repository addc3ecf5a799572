package dev.orrery.samples.bot;

/** How a bot misbehaves now and then, between its moves. */
public enum Fault {
  /** It does not. */
  NONE,
  /** It sends random bytes, bad commands and lines that are too long. */
  RUBBISH,
  /** It stops reading for up to 20 seconds. */
  STALL,
  /** It hangs up straight after an order, and repeats the order once it is back. */
  HANG_UP
}
