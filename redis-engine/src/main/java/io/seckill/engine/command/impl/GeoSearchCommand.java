package io.seckill.engine.command.impl;

import io.seckill.engine.command.CommandCall;
import io.seckill.engine.command.RedisCommand;
import io.seckill.engine.datatype.RankIndex;
import io.seckill.engine.datatype.SortedSetValue;
import io.seckill.engine.protocol.ByteStrings;
import io.seckill.engine.protocol.RedisCommandException;
import io.seckill.engine.protocol.RedisNumbers;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** {@code GEOSEARCH}, and the older {@code GEORADIUS} family. */
final class GeoSearchCommand {
  private record Match(String member, double score, GeoPoint point, double distance) {}

  private final CommandCall call;
  private final boolean isGeoSearch;
  private final SortedSetValue zset;
  private final Set<String> options = new HashSet<>();
  private GeoPoint center = new GeoPoint(0, 0);
  private double halfWidth;
  private double halfHeight;
  private double unitMeters = 1;
  private long count = Long.MAX_VALUE;
  private int sortDirection;
  private byte @Nullable [] destination;
  private boolean storesDistance;

  private GeoSearchCommand(CommandCall call) {
    this.call = call;
    this.isGeoSearch = call.command.name.startsWith("geosearch");
    this.destination = call.command.name.equals("geosearchstore") ? call.getKey() : null;
    this.zset = SortedSetCommands.getSortedSetOrEmpty(call, call.args[destination == null ? 1 : 2]);
  }

  static void handleSearch(CommandCall call) {
    GeoSearchCommand search = new GeoSearchCommand(call);
    search.parseArguments();
    search.writeOrStoreMatches(search.findMatches());
  }

  private void parseArguments() {
    int argIndex = destination == null ? 2 : 3;
    if (!isGeoSearch) {
      argIndex =
          call.command.name.contains("bymember")
              ? parseFromMember(argIndex)
              : parseFromLonLat(argIndex);
      argIndex = zset.isRemovable() && argIndex == 3 ? 5 : parseByRadius(argIndex);
    }
    while (argIndex < call.getArgCount()) {
      argIndex = parseOption(call.getLowerCase(argIndex), argIndex + 1);
    }
    call.requireCondition(
        destination == null || getWithOptions().isEmpty(),
        (isGeoSearch ? "GEOSEARCHSTORE" : "STORE option in GEORADIUS")
            + " is not compatible with WITHDIST, WITHHASH and WITHCOORD options");
    call.requireCondition(
        !isGeoSearch || options.contains("frommember") || options.contains("fromlonlat"),
        "exactly one of FROMMEMBER or FROMLONLAT can be specified for " + call.getString(0));
    call.requireCondition(
        !isGeoSearch || options.contains("byradius") || options.contains("bybox"),
        "exactly one of BYRADIUS and BYBOX can be specified for " + call.getString(0));
    call.requireCondition(
        !options.contains("any") || options.contains("count"),
        "the ANY argument requires COUNT argument");
    if (sortDirection == 0 && options.contains("count") && !options.contains("any")) {
      sortDirection = 1;
    }
  }

  /** Parses the values of one option and returns the index after them. */
  private int parseOption(String option, int argIndex) {
    options.add(option);
    switch (option) {
      case "withdist", "withhash", "withcoord", "any" -> {}
      case "asc", "desc" -> sortDirection = option.equals("asc") ? 1 : -1;
      case "count" -> {
        count = call.parseLong(argIndex);
        call.requireCondition(count > 0, "COUNT must be > 0");
        return argIndex + 1;
      }
      case "store", "storedist" -> {
        storesDistance = option.equals("storedist");
        call.requireSyntax(
            call.command.hasFlag(RedisCommand.Flag.WRITE) && (storesDistance || !isGeoSearch));
        if (!isGeoSearch) {
          destination = call.args[call.requireArg(argIndex)];
          return argIndex + 1;
        }
      }
      default -> {
        call.requireSyntax(
            isGeoSearch
                && !options.containsAll(List.of("frommember", "fromlonlat"))
                && !options.containsAll(List.of("byradius", "bybox")));
        return switch (option) {
          case "frommember" -> parseFromMember(call.requireArg(argIndex));
          case "fromlonlat" -> parseFromLonLat(call.requireArg(argIndex + 1) - 1);
          case "byradius" -> parseByRadius(call.requireArg(argIndex + 1) - 1);
          case "bybox" -> parseByBox(call.requireArg(argIndex + 2) - 2);
          default -> throw RedisCommandException.createSyntaxError();
        };
      }
    }
    return argIndex;
  }

  private int parseFromMember(int argIndex) {
    if (!zset.isRemovable()) {
      center =
          GeoCommands.findPoint(zset, call.args[argIndex])
              .orElseThrow(
                  () -> RedisCommandException.of("could not decode requested zset member"));
    }
    return argIndex + 1;
  }

  private int parseFromLonLat(int argIndex) {
    center = GeoPoint.parseCoordinates(call, argIndex);
    return argIndex + 2;
  }

  private int parseByRadius(int argIndex) {
    halfWidth = RedisNumbers.parseDouble(call.args[argIndex], "need numeric radius");
    halfHeight = halfWidth;
    call.requireCondition(halfWidth >= 0, "radius cannot be negative");
    unitMeters = GeoCommands.parseUnitMeters(call, argIndex + 1);
    return argIndex + 2;
  }

  private int parseByBox(int argIndex) {
    halfWidth = RedisNumbers.parseDouble(call.args[argIndex], "need numeric width") / 2;
    halfHeight = RedisNumbers.parseDouble(call.args[argIndex + 1], "need numeric height") / 2;
    call.requireCondition(halfWidth >= 0 && halfHeight >= 0, "height or width cannot be negative");
    unitMeters = GeoCommands.parseUnitMeters(call, argIndex + 2);
    return argIndex + 3;
  }

  private List<String> getWithOptions() {
    return Stream.of("withdist", "withhash", "withcoord").filter(options::contains).toList();
  }

  private List<Match> findMatches() {
    GeoArea area =
        new GeoArea(
            center, options.contains("bybox"), halfWidth * unitMeters, halfHeight * unitMeters);
    long maxMatches = options.contains("any") ? count : Long.MAX_VALUE;
    List<Match> matches = new ArrayList<>();
    RankIndex.Visitor collector =
        (member, score) -> {
          GeoPoint point = matches.size() < maxMatches ? GeoPoint.fromScore(score) : null;
          if (point != null && area.contains(point)) {
            matches.add(
                new Match(
                    ByteStrings.toLatin1(member),
                    score,
                    point,
                    center.getDistanceMeters(point) / unitMeters));
          }
        };
    area.findCandidateRanges(zset.getRankIndex())
        .forEach(
            indexRange ->
                zset.getRankIndex()
                    .visitRange(indexRange.from(), indexRange.to(), false, collector));
    if (sortDirection != 0) {
      matches.sort(Comparator.comparingDouble(match -> sortDirection * match.distance));
    }
    return matches.subList(0, (int) Math.min(count, matches.size()));
  }

  private void writeOrStoreMatches(List<Match> matches) {
    if (destination != null) {
      SortedSetValue result = new SortedSetValue();
      matches.forEach(
          match ->
              result.putMember(
                  ByteStrings.of(match.member), storesDistance ? match.distance : match.score));
      call.db.putResult(
          destination, result, 'z', isGeoSearch ? "geosearchstore" : "georadiusstore");
      call.out.writeInteger(result.size());
      return;
    }
    List<String> withOptions = getWithOptions();
    call.out.writeArrayHeader(matches.size());
    for (Match match : matches) {
      if (!withOptions.isEmpty()) {
        call.out.writeArrayHeader(withOptions.size() + 1L);
      }
      call.out.writeBulk(match.member);
      for (String withOption : withOptions) {
        switch (withOption) {
          case "withdist" -> call.out.writeBulk(GeoCommands.formatDistance(match.distance));
          case "withhash" -> call.out.writeInteger((long) match.score);
          default -> match.point.writeCoordinates(call.out);
        }
      }
    }
  }
}
