package io.seckill.runtime.webhook;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.security.GeneralSecurityException;
import java.security.MessageDigest;
import java.util.Arrays;
import java.util.Base64;
import javax.crypto.Mac;
import javax.crypto.spec.SecretKeySpec;

/** Signs and verifies messages according to the Standard Webhooks specification. */
public final class WebhookSigner {
  private static final String SECRET_PREFIX = "whsec_";

  private final SecretKeySpec key;

  /** {@code secret} is the prefix {@code whsec_} followed by the Base64-encoded key. */
  public WebhookSigner(String secret) {
    String encoded =
        secret.startsWith(SECRET_PREFIX) ? secret.substring(SECRET_PREFIX.length()) : secret;
    key = new SecretKeySpec(Base64.getDecoder().decode(encoded), "HmacSHA256");
  }

  /** Returns the value of the {@code webhook-signature} header. */
  public String sign(String messageId, String timestamp, byte[] body) {
    try {
      Mac mac = Mac.getInstance(key.getAlgorithm());
      mac.init(key);
      mac.update((messageId + "." + timestamp + ".").getBytes(UTF_8));
      return "v1," + Base64.getEncoder().encodeToString(mac.doFinal(body));
    } catch (GeneralSecurityException e) {
      throw new IllegalStateException(e);
    }
  }

  /** Whether {@code header} has a valid signature. It lists several during a key rotation. */
  public boolean verify(String messageId, String timestamp, byte[] body, String header) {
    byte[] expected = sign(messageId, timestamp, body).getBytes(UTF_8);
    return Arrays.stream(header.split(" "))
        .anyMatch(signature -> MessageDigest.isEqual(signature.getBytes(UTF_8), expected));
  }
}
