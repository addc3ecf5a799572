package dev.orrery.inspector.internal.http;

import java.nio.charset.StandardCharsets;
import java.security.MessageDigest;

/** The secret that clients send. No message and no {@code toString} gives it away. */
public final class Token {
  /** The minimum length for an address that is not loopback. */
  public static final int MIN_LENGTH = 16;

  private final byte[] secret;

  /** With no text there is no token, and nothing matches. */
  public Token(String text) {
    if (!text.matches("[!-~]{0,1024}")) {
      throw new IllegalArgumentException(
          "orrery.inspector.token must be at most 1024 ASCII letters, digits and signs, with no"
              + " spaces");
    }
    secret = text.getBytes(StandardCharsets.US_ASCII);
  }

  public boolean exists() {
    return secret.length > 0;
  }

  public boolean isLong() {
    return secret.length >= MIN_LENGTH;
  }

  /** Compares in a time that does not depend on the secret. */
  boolean matches(String sent) {
    return exists() && MessageDigest.isEqual(sent.getBytes(StandardCharsets.UTF_8), secret);
  }
}
