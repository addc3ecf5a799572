package dev.orrery.cluster;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.KeyStore;
import java.util.List;
import java.util.Map;

/**
 * Two self-signed certificates for loopback. Only the member's is trusted, by member and stranger
 * alike.
 */
final class Certificates {
  private static final String PASSWORD = "not a secret";

  private final Path folder;

  Certificates(Path folder) throws Exception {
    this.folder = folder;
    for (String name : List.of("member", "stranger")) {
      Process keytool =
          new ProcessBuilder(
                  Path.of(System.getProperty("java.home"), "bin", "keytool").toString(),
                  "-genkeypair",
                  "-keyalg",
                  "EC",
                  "-alias",
                  name,
                  "-dname",
                  "CN=" + name,
                  "-ext",
                  "SAN=IP:127.0.0.1",
                  "-keystore",
                  folder.resolve(name + ".p12").toString(),
                  "-storepass",
                  PASSWORD)
              .redirectErrorStream(true)
              .start();
      String output = new String(keytool.getInputStream().readAllBytes(), StandardCharsets.UTF_8);
      assertThat(keytool.waitFor()).as(output).isZero();
    }
    KeyStore trusted = KeyStore.getInstance("PKCS12");
    trusted.load(null, null);
    trusted.setCertificateEntry(
        "member",
        KeyStore.getInstance(folder.resolve("member.p12").toFile(), PASSWORD.toCharArray())
            .getCertificate("member"));
    try (OutputStream out = Files.newOutputStream(folder.resolve("trusted.p12"))) {
      trusted.store(out, PASSWORD.toCharArray());
    }
  }

  Map<String, String> settingsOf(String name) {
    return Map.of(
        "cluster.tls.key-store",
        folder.resolve(name + ".p12").toString(),
        "cluster.tls.trust-store",
        folder.resolve("trusted.p12").toString(),
        "cluster.tls.password",
        PASSWORD);
  }
}
