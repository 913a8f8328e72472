package io.seckill.engine.command.impl;

import io.seckill.engine.command.CommandCall;
import io.seckill.engine.protocol.DoubleFormatter;
import io.seckill.engine.protocol.RedisCommandException;
import io.seckill.engine.protocol.RedisNumbers;
import io.seckill.engine.protocol.ReplyBuffer;
import java.math.BigDecimal;

/** A geographic position. Its sorted set score interleaves 26 bits of each coordinate. */
record GeoPoint(double longitude, double latitude) {
  static final int COORDINATE_BITS = 26;
  static final double MAX_LATITUDE = 85.05112878;
  static final double EARTH_RADIUS_METERS = 6372797.560856;

  private static final String BASE32_ALPHABET = "0123456789bcdefghjkmnpqrstuvwxyz";

  static GeoPoint parseCoordinates(CommandCall call, int argIndex) {
    GeoPoint point = new GeoPoint(call.parseDouble(argIndex), call.parseDouble(argIndex + 1));
    if (Math.abs(point.longitude) > 180 || Math.abs(point.latitude) > MAX_LATITUDE) {
      throw RedisCommandException.of(
          "invalid longitude,latitude pair "
              + DoubleFormatter.formatFixed(point.longitude, 6)
              + ","
              + DoubleFormatter.formatFixed(point.latitude, 6));
    }
    return point;
  }

  static GeoPoint fromScore(double score) {
    long column = 0;
    long row = 0;
    for (int bit = 0; bit < 32; bit++) {
      row |= (((long) score >>> (2 * bit)) & 1) << bit;
      column |= (((long) score >>> (2 * bit + 1)) & 1) << bit;
    }
    return new GeoPoint(getCellCenter(column, 180), getCellCenter(row, MAX_LATITUDE));
  }

  private static double getCellCenter(long cell, double maxDegrees) {
    return Math.clamp(
        (getCellStart(cell, maxDegrees, COORDINATE_BITS)
                + getCellStart(cell + 1, maxDegrees, COORDINATE_BITS))
            / 2,
        -maxDegrees,
        maxDegrees);
  }

  /**
   * Returns the lower bound of {@code cell} when [-max, max] is bisected {@code precisionBits}
   * times.
   */
  static double getCellStart(long cell, double maxDegrees, int precisionBits) {
    return -maxDegrees + (double) cell / (1L << precisionBits) * (2 * maxDegrees);
  }

  static long getCellIndex(double degrees, double maxDegrees, int precisionBits) {
    return (long) ((degrees + maxDegrees) / (2 * maxDegrees) * (1L << precisionBits));
  }

  static long interleaveBits(long column, long row) {
    long bits = 0;
    for (int bit = 0; bit < 32; bit++) {
      bits |= (((row >>> bit) & 1) << (2 * bit)) | (((column >>> bit) & 1) << (2 * bit + 1));
    }
    return bits;
  }

  double toScore() {
    return (double)
        interleaveBits(
            getCellIndex(longitude, 180, COORDINATE_BITS),
            getCellIndex(latitude, MAX_LATITUDE, COORDINATE_BITS));
  }

  /** Returns the standard geohash, whose latitude range is [-90, 90]. */
  String toGeohash() {
    long bits =
        interleaveBits(
            getCellIndex(longitude, 180, COORDINATE_BITS),
            getCellIndex(latitude, 90, COORDINATE_BITS));
    StringBuilder text = new StringBuilder();
    for (int i = 1; i <= 10; i++) {
      text.append(BASE32_ALPHABET.charAt((int) (bits >>> (52 - 5 * i)) & 31));
    }
    return text.append('0').toString();
  }

  /** Uses {@link StrictMath}, because log replay must reproduce a stored distance exactly. */
  double getDistanceMeters(GeoPoint other) {
    double fromLatitudeRadians = Math.toRadians(latitude);
    double toLatitudeRadians = Math.toRadians(other.latitude);
    double longitudeTerm =
        StrictMath.sin((Math.toRadians(other.longitude) - Math.toRadians(longitude)) / 2);
    if (longitudeTerm == 0) {
      return EARTH_RADIUS_METERS * Math.abs(toLatitudeRadians - fromLatitudeRadians);
    }
    double latitudeTerm = StrictMath.sin((toLatitudeRadians - fromLatitudeRadians) / 2);
    double haversine =
        latitudeTerm * latitudeTerm
            + StrictMath.cos(fromLatitudeRadians)
                * StrictMath.cos(toLatitudeRadians)
                * longitudeTerm
                * longitudeTerm;
    return 2 * EARTH_RADIUS_METERS * StrictMath.asin(Math.min(1, Math.sqrt(haversine)));
  }

  void writeCoordinates(ReplyBuffer out) {
    out.writeArrayHeader(2);
    out.writeDouble(RedisNumbers.formatDecimal(new BigDecimal(longitude)));
    out.writeDouble(RedisNumbers.formatDecimal(new BigDecimal(latitude)));
  }
}
