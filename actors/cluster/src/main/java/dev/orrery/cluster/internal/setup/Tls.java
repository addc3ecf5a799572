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
import java.util.Collections;
import java.util.Map;
import java.util.Optional;

/** The stores for mutual TLS. They are read here first, since Pekko would only log a mistake. */
final class Tls {
  private static final String PREFIX = ClusterSettings.PREFIX + "tls.";

  private final Path keyStore;
  private final Path trustStore;
  private final String password;

  private Tls(Path keyStore, Path trustStore, String password) {
    this.keyStore = keyStore;
    this.trustStore = trustStore;
    this.password = password;
  }

  static Optional<Tls> read(SettingsReader reader, Config config) {
    Optional<Path> keys = reader.path(PREFIX + "key-store");
    Optional<Path> trusted = reader.path(PREFIX + "trust-store");
    if (keys.isEmpty() && trusted.isEmpty()) {
      return Optional.empty();
    }
    if (keys.isEmpty() || trusted.isEmpty()) {
      throw new IllegalArgumentException(
          "mutual TLS needs both " + PREFIX + "key-store and " + PREFIX + "trust-store");
    }
    Tls tls = new Tls(keys.get(), trusted.get(), config.getString(PREFIX + "password"));
    tls.require("key-store", tls.keyStore, KeyStore.PrivateKeyEntry.class, "private key");
    tls.require(
        "trust-store",
        tls.trustStore,
        KeyStore.TrustedCertificateEntry.class,
        "trusted certificate");
    return Optional.of(tls);
  }

  /** The settings that turn on mutual TLS in Pekko. */
  Map<String, Object> forPekko() {
    String engine = "pekko.remote.artery.ssl.config-ssl-engine.";
    return Map.of(
        "pekko.remote.artery.transport",
        "tls-tcp",
        engine + "key-store",
        keyStore.toString(),
        engine + "trust-store",
        trustStore.toString(),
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

  private void require(String key, Path file, Class<? extends KeyStore.Entry> entry, String what) {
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
