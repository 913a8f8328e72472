package io.seckill.harness.stores;

import io.seckill.harness.ProcessResult;
import io.seckill.harness.TestWorkspace;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.KeyStore;
import java.security.cert.CertificateFactory;
import java.util.Map;
import javax.net.ssl.SSLContext;
import javax.net.ssl.SSLSocketFactory;
import javax.net.ssl.TrustManagerFactory;

/** A self-signed certificate for loopback, made by {@code openssl}. */
public record SelfSignedCertificate(Path file, Path key) {
  public static SelfSignedCertificate generate(TestWorkspace workspace)
      throws IOException, InterruptedException {
    SelfSignedCertificate certificate =
        new SelfSignedCertificate(workspace.resolve("redis.crt"), workspace.resolve("redis.key"));
    String command =
        "openssl req -x509 -nodes -newkey ec -pkeyopt ec_paramgen_curve:P-256 -subj /CN=redis"
            + " -addext subjectAltName=IP:127.0.0.1 -out \"$0\" -keyout \"$1\"";
    ProcessResult.runCommand(Map.of(), "/bin/sh", "-c", command, certificate.file, certificate.key)
        .requireSuccess();
    return certificate;
  }

  /** The variables that make the services trust it. */
  public Map<String, String> getTrustVariables() {
    return Map.of(
        "QUARKUS_REDIS_TLS_TRUST_CERTIFICATE_PEM",
        "true",
        "QUARKUS_REDIS_TLS_TRUST_CERTIFICATE_PEM_CERTS",
        file.toString());
  }

  /** Returns the Redis configuration that enables TLS on {@code port}. */
  public String formatRedisConfig(int port) {
    return """
        tls-port %1$d
        tls-cert-file "%2$s"
        tls-key-file "%3$s"
        tls-ca-cert-file "%2$s"
        tls-auth-clients no
        """
        .formatted(port, file, key);
  }

  SSLSocketFactory createSocketFactory() throws IOException {
    try (InputStream in = Files.newInputStream(file)) {
      KeyStore trustStore = KeyStore.getInstance(KeyStore.getDefaultType());
      trustStore.load(null, null);
      trustStore.setCertificateEntry(
          "redis", CertificateFactory.getInstance("X.509").generateCertificate(in));
      var trustManagerFactory =
          TrustManagerFactory.getInstance(TrustManagerFactory.getDefaultAlgorithm());
      trustManagerFactory.init(trustStore);
      SSLContext context = SSLContext.getInstance("TLS");
      context.init(null, trustManagerFactory.getTrustManagers(), null);
      return context.getSocketFactory();
    } catch (GeneralSecurityException e) {
      throw new IOException(e);
    }
  }
}
