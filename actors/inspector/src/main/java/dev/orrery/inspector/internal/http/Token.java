package dev.orrery.inspector.internal.http;

import java.nio.charset.StandardCharsets;
import java.security.MessageDigest;

/** The secret that clients show. No message and no {@code toString} gives it away. */
public final class Token {
  /** The fewest characters that will do beyond loopback. */
  public static final int LONG_ENOUGH = 16;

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
    return secret.length >= LONG_ENOUGH;
  }

  /** Its time tells nothing of the secret. */
  boolean matches(String shown) {
    return exists() && MessageDigest.isEqual(shown.getBytes(StandardCharsets.UTF_8), secret);
  }
}
