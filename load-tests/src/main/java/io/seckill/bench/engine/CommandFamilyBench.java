package io.seckill.bench.engine;

import io.seckill.bench.BenchCommand;
import io.seckill.bench.statistics.AlternatingRounds;
import io.seckill.bench.statistics.MarkdownTable;
import io.seckill.bench.statistics.MetricSamples;
import io.seckill.bench.statistics.ProcessCpu;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.stream.Stream;
import picocli.CommandLine.Command;
import picocli.CommandLine.ParentCommand;
import redis.clients.jedis.Jedis;

/** Compares each command family's rate on small and large data with Redis. */
@Command(
    name = "engine-families",
    description = "Each family of commands on small and on large data, compared with redis-server.")
public final class CommandFamilyBench implements Callable<Integer> {
  private static final int PIPELINE_DEPTH = 8;
  private static final int MILLION = 1_000_000;
  private static final int REQUEST_COUNT = 120_000;

  /** The size of a collection or value, and the number of requests per round. */
  private record Scale(int size, int requestCount) {
    List<String> expandCommand(String command) {
      return Stream.of(command.split(" ", -1))
          .map(argument -> argument.replaceFirst("(?<=[a-z])N$", "" + size))
          .map(argument -> argument.replaceFirst("(?<![A-Z])M$", "" + size / 2))
          .map(argument -> argument.equals("V") ? "v".repeat(size) : argument)
          .toList();
    }
  }

  /** Adds member number {@code i} to each collection. Each key ends in the collection's size. */
  private static final String FILL_SCRIPT =
      """
      local size = ARGV[3]
      local member = 'm' .. i
      redis.call('RPUSH', 'list' .. size, member)
      redis.call('HSET', 'hash' .. size, member, i)
      redis.call('SADD', 'set' .. size, member)
      redis.call('ZADD', 'zset' .. size, i, member)
      redis.call('XADD', 'stream' .. size, i + 1, 'field', member)
      redis.call('PFADD', 'hll' .. size, member)
      redis.call('SETBIT', 'bits' .. size, i, 1)
      redis.call('GEOADD', 'geo' .. size, i % 1000 / 10, i / 20000, member)
      """;

  /** N is replaced by the size and M by half of it. No command changes the size. */
  private static final List<String> COLLECTION_COMMANDS =
      List.of(
          "LINDEX listN M",
          "LMOVE listN listN LEFT RIGHT",
          "HINCRBY hashN mM 1",
          "HSCAN hashN 0 COUNT 10",
          "SISMEMBER setN mM",
          "SRANDMEMBER setN 5",
          "SINTER set10 setN",
          "ZRANK zsetN mM",
          "ZINCRBY zsetN 1 m1",
          "ZRANGE zsetN M +inf BYSCORE LIMIT 0 5",
          "XRANGE streamN M + COUNT 5",
          "PFADD hllN mM",
          "BITFIELD bitsN INCRBY u8 M 1",
          "GEOSEARCH geoN FROMMEMBER mM BYRADIUS 20 km",
          "EXPIRE setN 9999");

  /** V is replaced by the value, and N by its size. */
  private static final List<String> VALUE_COMMANDS =
      List.of("SET textN V", "GET textN", "HSET recordN field V", "PUBLISH channel V");

  @SuppressWarnings("NullAway.Init")
  @ParentCommand
  private BenchCommand parent;

  @Override
  public Integer call() throws Exception {
    List<BenchmarkedServer> servers =
        BenchmarkedServer.startServers(parent.getEnvironment().getWorkspace(), "families");
    for (BenchmarkedServer server : servers) {
      try (Jedis jedis = server.connect()) {
        for (int size : List.of(10, MILLION)) {
          BenchmarkedServer.runLuaLoop(jedis, size, FILL_SCRIPT);
        }
        BenchmarkedServer.awaitPersistenceIdle(jedis);
      }
    }
    MarkdownTable collectionTable = createTable("10 members", "A million");
    for (String command : COLLECTION_COMMANDS) {
      collectionTable.printRow(
          measureRow(
              servers, command, new Scale(10, REQUEST_COUNT), new Scale(MILLION, REQUEST_COUNT)));
    }
    MarkdownTable valueTable = createTable("16 bytes", "64 kB");
    for (String command : VALUE_COMMANDS) {
      valueTable.printRow(
          measureRow(
              servers,
              command,
              new Scale(16, REQUEST_COUNT),
              new Scale(65_536, REQUEST_COUNT / 30)));
    }
    servers.forEach(server -> server.process().kill());
    return 0;
  }

  private static MarkdownTable createTable(String smallHeading, String largeHeading) {
    return new MarkdownTable(
        "Commands a second", "Command", smallHeading, "To Redis", largeHeading, "To Redis");
  }

  private Object[] measureRow(List<BenchmarkedServer> servers, String command, Scale... scales)
      throws Exception {
    List<Object> cells = new ArrayList<>(List.of(command));
    for (Scale scale : scales) {
      AlternatingRounds.Measurer<BenchmarkedServer, Double> measurer =
          server ->
              server
                  .runRedisBenchmark(
                      scale.requestCount(), PIPELINE_DEPTH, scale.expandCommand(command))
                  .getFirst();
      AlternatingRounds.runRounds(servers, 1, measurer);
      ProcessCpu.awaitIdle();
      List<MetricSamples> rates =
          AlternatingRounds.collectSamples(servers, parent.getRoundCount(), measurer);
      cells.add(rates.getFirst().getMedian());
      cells.add(rates.getFirst().formatRatioTo(rates.getLast()));
    }
    return cells.toArray();
  }
}
