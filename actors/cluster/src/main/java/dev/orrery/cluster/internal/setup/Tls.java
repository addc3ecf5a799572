package dev.orrery.cluster.internal.setup;

import com.typesafe.config.Config;
import dev.orrery.runtime.internal.settings.SettingsReader;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.KeyStore;
import java.security.KeyStore.PrivateKeyEntry;
import java.security.KeyStore.TrustedCertificateEntry;
import java.util.Collections;
import java.util.Map;
import java.util.Optional;

/** The stores for mutual TLS. They are read here first, since Pekko would only log a mistake. */
final class Tls {
  private static final String PREFIX = ClusterSettings.PREFIX + "tls.";

  private Tls() {}

  /** The settings that turn on mutual TLS in Pekko, or none if no store is named. */
  static Map<String, Object> forPekko(SettingsReader reader, Config config) {
    Optional<Path> keys = reader.path(PREFIX + "key-store");
    Optional<Path> trusted = reader.path(PREFIX + "trust-store");
    if (keys.isEmpty() && trusted.isEmpty()) {
      return Map.of();
    }
    if (keys.isEmpty() || trusted.isEmpty()) {
      throw new IllegalArgumentException(
          "mutual TLS needs both " + PREFIX + "key-store and " + PREFIX + "trust-store");
    }
    String password = config.getString(PREFIX + "password");
    require("key-store", keys.get(), password, PrivateKeyEntry.class, "private key");
    require(
        "trust-store",
        trusted.get(),
        password,
        TrustedCertificateEntry.class,
        "trusted certificate");
    String engine = "pekko.remote.artery.ssl.config-ssl-engine.";
    return Map.of(
        "pekko.remote.artery.transport",
        "tls-tcp",
        engine + "key-store",
        keys.get().toString(),
        engine + "trust-store",
        trusted.get().toString(),
        engine + "key-store-password",
        password,
        engine + "key-password",
        password,
        engine + "trust-store-password",
        password,
        engine + "protocol",
        "TLSv1.3",
        engine + "require-mutual-authentication",
        true,
        engine + "hostname-verification",
        true);
  }

  private static void require(
      String key, Path file, String password, Class<? extends KeyStore.Entry> entry, String what) {
    try (InputStream in = Files.newInputStream(file)) {
      KeyStore store = KeyStore.getInstance("PKCS12");
      store.load(in, password.toCharArray());
      for (String alias : Collections.list(store.aliases())) {
        if (store.entryInstanceOf(alias, entry)) {
          return;
        }
      }
      throw new IllegalArgumentException(
          "%s%s, %s, holds no %s".formatted(PREFIX, key, file, what));
    } catch (NoSuchFileException e) {
      throw new IllegalArgumentException(
          "there is no file %s (%s%s)".formatted(file.toAbsolutePath(), PREFIX, key), e);
    } catch (IOException | GeneralSecurityException e) {
      throw new IllegalArgumentException(
          "cannot read %s%s, %s, as PKCS #12 with %spassword, or ORRERY_CLUSTER_TLS_PASSWORD: %s"
              .formatted(PREFIX, key, file, PREFIX, e.getMessage()),
          e);
    }
  }
}
