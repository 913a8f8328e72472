package io.seckill.domain.admin;

import com.fasterxml.jackson.annotation.JsonProperty;
import java.util.Map;

/**
 * The operators who are not revoked. Redis holds this copy of the Postgres table, so that the
 * console works while Postgres is down.
 *
 * @param namesByKeyDigest operator names by the SHA-256 digest of the access key
 */
public record OperatorKeyIndex(@JsonProperty("names") Map<String, String> namesByKeyDigest) {
  public static final String REDIS_KEY = "operators:roster";

  /** The prefix of every operator access key. */
  public static final String ACCESS_KEY_PREFIX = "op_";
}
