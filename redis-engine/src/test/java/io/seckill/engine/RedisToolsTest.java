package io.seckill.engine;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** Tests redis-cli, redis-benchmark and redis-py against the engine. */
@Tag("outside")
class RedisToolsTest extends EmbeddedEngineFixture {
  private static final String PYTHON_SCRIPT =
      """
      import sys, redis
      r = redis.Redis(host="127.0.0.1", port=int(sys.argv[1]), decode_responses=True)
      assert r.pipeline().set("k", "é").incr("n").hset("h", mapping={"f": 1}).execute() == [True, 1, 1]
      assert r.register_script("return redis.call('GET', KEYS[1])")(keys=["k"]) == "é"
      with r.lock("lock", timeout=60) as lock:
          assert lock.extend(60) and not r.lock("lock").acquire(blocking=False)
      listener = r.pubsub()
      listener.subscribe("c")
      assert listener.get_message(timeout=60)["type"] == "subscribe" and r.publish("c", "m") == 1
      assert listener.get_message(timeout=60)["data"] == "m"
      r.xgroup_create("s", "g", mkstream=True)
      entry = r.xadd("s", {"f": "v"})
      assert r.xreadgroup("g", "u", {"s": ">"}) == [["s", [(entry, {"f": "v"})]]]
      assert r.xinfo_stream("s")["length"] == 1 and r.info()["db0"]["keys"] == 4
      assert r.client_info()["db"] == 0 and r.command()["get"]["arity"] == 2
      print(sorted(r.scan_iter()))
      """;

  private String runRedisCli(String input, String options) throws IOException {
    return ServerProcess.runToCompletion(
        input, ("redis-cli -h 127.0.0.1 -p " + engine.getPort() + " " + options).split(" "));
  }

  @Test
  void redisCliPipesScansAndFindsBigKeys() throws IOException {
    String commands =
        IntStream.range(0, 20_000)
            .mapToObj(i -> RespTestClient.encodeCommand(List.of("RPUSH", "list" + i % 3000, "v")))
            .collect(Collectors.joining());
    assertThat(runRedisCli(commands, "--pipe")).contains("errors: 0, replies: 20000");
    assertThat(runRedisCli("", "--scan --pattern list*").lines().distinct()).hasSize(3000);
    assertThat(runRedisCli("", "-3 RPUSH list7 a b c")).isEqualTo("10\n");
    assertThat(runRedisCli("", "--bigkeys"))
        .contains("Biggest   list found '\"list7\"' has 10 items");
    assertThat(runRedisCli("", "--memkeys")).contains("3000 lists with");
    assertThat(runRedisCli("", "help")).contains("redis-cli");
  }

  @Test
  void redisBenchmarkRunsAllItsTests() throws IOException {
    String output =
        ServerProcess.runToCompletion(
            "",
            ("redis-benchmark -h 127.0.0.1 -p " + engine.getPort() + " -n 400 -c 4 -P 10 -q")
                .split(" "));
    assertThat(output)
        .contains("PING_INLINE", "MSET (10 keys)")
        .doesNotContainIgnoringCase("error")
        .doesNotContain("WARNING");
    runTranscript("GET counter:__rand_int__ -> 400");
  }

  @Test
  void supportsRedisPy() throws IOException {
    assertThat(
            ServerProcess.runToCompletion(
                PYTHON_SCRIPT, "/usr/bin/python3", "-", "" + engine.getPort()))
        .isEqualTo("['h', 'k', 'n', 's']\n");
  }
}
