package io.seckill.engine;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.seckill.engine.config.EngineConfig;
import io.seckill.engine.config.EngineConfigReader;
import io.seckill.engine.config.EngineStartupException;
import java.io.IOException;
import java.net.InetAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Configuration files and the command line. */
class EngineConfigTest {
  @TempDir Path directory;

  private EngineConfig readConfig(String text, String... options) throws IOException {
    Path file = Files.writeString(directory.resolve("redis.conf"), text);
    return EngineConfigReader.readConfig(
        Stream.concat(Stream.of(file.toString()), Stream.of(options)).toArray(String[]::new));
  }

  @Test
  void defaultsToLoopbackAndDurableWrites() throws IOException {
    EngineConfig config = EngineConfigReader.readConfig();
    InetAddress remoteAddress = InetAddress.getByAddress(new byte[] {(byte) 192, 0, 2, 1});
    assertThat(
            Stream.of("bind", "appendonly", "appendfsync", "maxmemory-policy")
                .map(config::getString))
        .containsExactly("127.0.0.1 -::1", "yes", "always", "noeviction");
    assertThat(config.allowsAddress(InetAddress.getLoopbackAddress())).isTrue();
    assertThat(config.allowsAddress(remoteAddress)).isFalse();
    assertThat(EngineConfigReader.readConfig("--requirepass", "x").allowsAddress(remoteAddress))
        .isTrue();
  }

  @Test
  void parsesBomAndCrlfAndLetsTheCommandLineOverride() throws IOException {
    EngineConfig config =
        readConfig(
            "\uFEFF# note\r\nPort 1\r\n\r\n\tMAXMEMORY  1GB \r\nsave 9 1\r\nsave 3 10\r\nrequirepass \"a b\"",
            "--port",
            "2");
    assertThat(Stream.of("port", "maxmemory", "save", "requirepass").map(config::getString))
        .containsExactly("2", "1073741824", "9 1 3 10", "a b");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "replicaof 127.0.0.1 1", "cluster-enabled yes", "user ann on >secret", "aclfile users.acl",
        "tls-port 6380", "tls-auth-clients yes", "rename-command FLUSHALL \"\"", "loadmodule x.so",
        "maxmemory lots", "maxmemory-policy allkeys-lfu", "prot 6379", "port 1 2"
      })
  void rejectsAnUnsupportedOrInvalidOptionWithItsNameAndLine(String line) {
    assertThatThrownBy(() -> readConfig("hz 10\n" + line))
        .isInstanceOf(EngineStartupException.class)
        .hasMessageContainingAll("line 2", line.split(" ", 2)[0]);
  }

  @Test
  void rejectsAnInvalidPathWithTheOptionName() {
    assertThatThrownBy(() -> readConfig("dir \"a\\x00b\""))
        .isInstanceOf(EngineStartupException.class)
        .hasMessageStartingWith("dir \"a\\x00b\" is not a valid path");
  }

  @Tag("outside")
  @Test
  void loadsTheDebianRedisConf() {
    try (Engine engine =
            Engine.start("/etc/redis/redis.conf", "--port", "0", "--dir", directory.toString());
        TranscriptRunner transcript = new TranscriptRunner(engine.getPort())) {
      transcript.runLines("CONFIG GET activerehashing -> [activerehashing, yes]\nSET k v");
    }
  }
}
