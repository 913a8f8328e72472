package io.seckill.engine.command.impl;

import io.seckill.engine.command.CommandCall;
import io.seckill.engine.command.CommandTable;
import io.seckill.engine.command.RedisCommand;
import io.seckill.engine.datatype.SortedSetValue;
import io.seckill.engine.protocol.RedisCommandException;
import java.math.BigDecimal;
import java.util.Optional;
import java.util.function.Consumer;

/** The geo commands, which store coordinates in sorted sets. */
public final class GeoCommands {
  private GeoCommands() {}

  public static void registerCommands(CommandTable table) {
    table.beginGroup("geo");
    table.addAllocatingWriteCommand("geoadd", -5, GeoCommands::handleGeoAdd);
    table.addReadCommand(
        "geopos",
        -2,
        call ->
            writeEachPoint(
                call, point -> point.writeCoordinates(call.out), call.out::writeNullArray));
    table.addReadCommand(
        "geohash",
        -2,
        call ->
            writeEachPoint(
                call, point -> call.out.writeBulk(point.toGeohash()), call.out::writeNull));
    table.addReadCommand("geodist", -4, GeoCommands::handleGeoDist);
    table.addReadCommand("geosearch", -7, GeoSearchCommand::handleSearch);
    table
        .addAllocatingWriteCommand("geosearchstore", -8, GeoSearchCommand::handleSearch)
        .withKeys(1, 2, 1);
    table
        .addAllocatingWriteCommand("georadius", -6, GeoSearchCommand::handleSearch)
        .withMovableKeys(args -> RedisCommand.findIndexesAfter(args, 6, "store", "storedist"));
    table.addReadCommand("georadius_ro", -6, GeoSearchCommand::handleSearch);
    table
        .addAllocatingWriteCommand("georadiusbymember", -5, GeoSearchCommand::handleSearch)
        .withMovableKeys(args -> RedisCommand.findIndexesAfter(args, 5, "store", "storedist"));
    table.addReadCommand("georadiusbymember_ro", -5, GeoSearchCommand::handleSearch);
  }

  private static void handleGeoAdd(CommandCall call) {
    SortedSetCommands.AddOptions options = new SortedSetCommands.AddOptions();
    int firstPointIndex = 2;
    while (call.isArg(firstPointIndex, "nx")
        || call.isArg(firstPointIndex, "xx")
        || call.isArg(firstPointIndex, "ch")) {
      options.parseOption(call, firstPointIndex++);
    }
    call.requireSyntax(
        firstPointIndex < call.getArgCount()
            && (call.getArgCount() - firstPointIndex) % 3 == 0
            && !(options.nx && options.xx));
    double[] scores = new double[(call.getArgCount() - firstPointIndex) / 3];
    for (int i = 0; i < scores.length; i++) {
      scores[i] = GeoPoint.parseCoordinates(call, firstPointIndex + 3 * i).toScore();
    }
    options.addMembers(call, scores, firstPointIndex + 2, 3);
  }

  static Optional<GeoPoint> findPoint(SortedSetValue zset, byte[] member) {
    double score = zset.getScore(member);
    return Double.isNaN(score) ? Optional.empty() : Optional.of(GeoPoint.fromScore(score));
  }

  private static void writeEachPoint(
      CommandCall call, Consumer<GeoPoint> onPresent, Runnable onAbsent) {
    SortedSetValue zset = SortedSetCommands.getSortedSetOrEmpty(call, call.getKey());
    call.out.writeArrayHeader(call.getArgCount() - 2L);
    call.getArgsFrom(2)
        .forEach(member -> findPoint(zset, member).ifPresentOrElse(onPresent, onAbsent));
  }

  static double parseUnitMeters(CommandCall call, int argIndex) {
    return switch (call.getLowerCase(argIndex)) {
      case "m" -> 1;
      case "km" -> 1000;
      case "ft" -> 0.3048;
      case "mi" -> 1609.34;
      default ->
          throw RedisCommandException.of("unsupported unit provided. please use M, KM, FT, MI");
    };
  }

  static String formatDistance(double value) {
    return BigDecimal.valueOf((long) Math.rint(value * 10_000), 4).toPlainString();
  }

  private static void handleGeoDist(CommandCall call) {
    call.requireSyntax(call.getArgCount() <= 5);
    double unitMeters = call.getArgCount() == 5 ? parseUnitMeters(call, 4) : 1;
    SortedSetValue zset = SortedSetCommands.getSortedSetOrEmpty(call, call.getKey());
    findPoint(zset, call.args[2])
        .flatMap(from -> findPoint(zset, call.args[3]).map(from::getDistanceMeters))
        .ifPresentOrElse(
            meters -> call.out.writeBulk(formatDistance(meters / unitMeters)), call.out::writeNull);
  }
}
