package io.seckill.engine;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import org.junit.jupiter.api.Test;

class EngineRestartTest extends EmbeddedEngineFixture {
  @Test
  void keepsBinaryScriptWritesAndAbsoluteExpiryAcrossARestart() {
    String binary = "\0\u00ff\r\n";
    client.callCommand(
        "EVAL",
        "redis.call('HSET', KEYS[1], unpack(ARGV)) redis.call('PEXPIRE', KEYS[1], 900000)",
        "1",
        "h",
        "f",
        binary);
    runTranscript("SELECT 3\nZADD z 2 b 1 a\nRPUSH l x y\nLPOP l\nSADD s 1 2 3\nSPOP s\nSELECT 0");
    String expiryMillis = client.callCommand("PEXPIRETIME h");
    restartEngine("--requirepass", "secret");
    runTranscript("GET k -> -NOAUTH Authentication required.\nHELLO 3 AUTH default secret");
    assertThat(client.callCommand("HGET h f")).isEqualTo(binary);
    assertThat(client.callCommand("PEXPIRETIME h")).isEqualTo(expiryMillis);
    runTranscript(
        "SELECT 3\nZRANGE z 0 -1 WITHSCORES -> [[a, ,1], [b, ,2]]\nLRANGE l 0 -1 -> [y]\nSCARD s -> :2");
  }

  @Test
  void rejectsASecondEngineInTheSameDirectory() {
    assertThatThrownBy(() -> Engine.start("--port", "0", "--dir", dataDirectory.toString()))
        .hasMessageContaining("in use by another engine");
  }
}
