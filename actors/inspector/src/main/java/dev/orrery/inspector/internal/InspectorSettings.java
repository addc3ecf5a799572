package dev.orrery.inspector.internal;

import dev.orrery.inspector.internal.http.Token;
import dev.orrery.internal.base.Names;
import dev.orrery.runtime.Settings;
import dev.orrery.runtime.internal.settings.SettingsReader;
import java.net.InetAddress;
import java.net.UnknownHostException;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;

/** The {@code orrery.inspector} settings, read and checked. */
public record InspectorSettings(
    OptionalInt port,
    String address,
    Token token,
    List<String> hosts,
    int dimensionLimit,
    Optional<Duration> snapshotEvery) {
  private static final String PREFIX = "orrery.inspector.";

  public static InspectorSettings of(Settings settings) {
    SettingsReader reader = new SettingsReader(settings.config());
    String every = PREFIX + "snapshot-every";
    String token = PREFIX + "token";
    return new InspectorSettings(
        reader.portOr(PREFIX + "port", "off"),
        reader.text(PREFIX + "address"),
        new Token(
            settings.config().hasPath(token) ? settings.config().getString(token).strip() : ""),
        reader.words(PREFIX + "hosts"),
        (int) reader.whole(PREFIX + "dimension-limit", 0, 10_000),
        reader.is(every, "off") ? Optional.empty() : Optional.of(reader.duration(every)));
  }

  /** Resolves the address, and throws if it is not loopback and the token is too short. */
  InetAddress resolve() {
    InetAddress resolved;
    try {
      resolved = InetAddress.getByName(address);
    } catch (UnknownHostException e) {
      throw new IllegalArgumentException(
          PREFIX + "address must be an address of this machine, not " + Names.quote(address), e);
    }
    if (!resolved.isLoopbackAddress() && !token.isLong()) {
      throw new IllegalArgumentException(
          "%saddress %s is not loopback, so it needs %stoken, or ORRERY_INSPECTOR_TOKEN, of %s characters or more"
              .formatted(PREFIX, Names.quote(address), PREFIX, Token.MIN_LENGTH));
    }
    return resolved;
  }
}
