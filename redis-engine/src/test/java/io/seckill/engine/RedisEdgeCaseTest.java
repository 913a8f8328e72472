package io.seckill.engine;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

/** Regression tests for defects known from other Redis implementations. */
class RedisEdgeCaseTest extends EmbeddedEngineFixture {
  @Test
  void incrementingAKeyThatJustExpiredStartsFromZeroWithNoExpiry() {
    runTranscript(
        """
        MULTI
        SET k 7 PXAT 1
        INCRBY k 0
        TTL k
        EXEC -> [+OK, :0, :-1]""");
  }

  @Test
  void roundsTheTtlToTheNearestSecond() {
    runTranscript("MULTI\nSET k v PX 9600\nTTL k\nEXEC -> [+OK, :10]");
  }

  @Test
  void convertsAMissingKeyToFalseInAScript() {
    assertThat(client.callCommand("EVAL", "return tostring(redis.call('GET', 'none'))", "0"))
        .isEqualTo("false");
  }

  @Test
  void formatsLargeScriptNumbersWithoutAnExponent() {
    client.callCommand("EVAL", "redis.call('MSET', 'a', 200000000, 'b', 2^53)", "0");
    runTranscript("MGET a b -> [200000000, 9007199254740992]");
  }

  @Test
  void servesABlockedClientOnlyAfterThePushingTransaction() {
    runTranscript(
        """
        2: BRPOP q 0 -> waits
        MULTI
        LPUSH q a
        LPUSH q b
        LLEN q
        EXEC -> [:1, :2, :2]
        2: -> [q, a]""");
  }

  @Test
  void cjsonEncodesAnIntegerWithoutADecimalPoint() {
    assertThat(evalScript("return cjson.encode(101)")).isEqualTo("101");
  }
}
