package io.seckill.engine.command.impl;

import io.seckill.engine.datatype.RankIndex;
import java.util.List;
import java.util.stream.Stream;

/**
 * A circle or a box around a point. For a circle, the half width and half height equal the radius.
 */
record GeoArea(GeoPoint center, boolean box, double halfWidthMeters, double halfHeightMeters) {
  private static final double MAX_MERCATOR_METERS = 20037726.37;

  /** The center cell, then its neighbours, in Redis's search order. */
  private static final int[][] NEIGHBOUR_OFFSETS = {
    {0, 0}, {0, 1}, {0, -1}, {1, 0}, {-1, 0}, {1, 1}, {-1, 1}, {1, -1}, {-1, -1}
  };

  boolean contains(GeoPoint point) {
    if (!box) {
      return center.getDistanceMeters(point) <= halfWidthMeters;
    }
    GeoPoint corner = new GeoPoint(center.longitude(), point.latitude());
    return point.getDistanceMeters(corner) <= halfWidthMeters
        && center.getDistanceMeters(corner) <= halfHeightMeters;
  }

  /** Returns the rank ranges of all members that may be in the area. */
  List<IndexRange> findCandidateRanges(RankIndex rankIndex) {
    int precisionBits = computePrecisionBits();
    long mask = (1L << precisionBits) - 1;
    long column = GeoPoint.getCellIndex(center.longitude(), 180, precisionBits);
    long row = GeoPoint.getCellIndex(center.latitude(), GeoPoint.MAX_LATITUDE, precisionBits);
    int shift = 2 * (GeoPoint.COORDINATE_BITS - precisionBits);
    return Stream.of(NEIGHBOUR_OFFSETS)
        .map(
            cellOffset ->
                GeoPoint.interleaveBits(
                    (column + cellOffset[0]) & mask, (row + cellOffset[1]) & mask))
        .distinct()
        .map(
            cell ->
                new IndexRange(
                    countScoresBelow(rankIndex, cell << shift),
                    countScoresBelow(rankIndex, (cell + 1) << shift)))
        .toList();
  }

  private static int countScoresBelow(RankIndex rankIndex, long bound) {
    return rankIndex.countPrefix((member, score) -> score < bound);
  }

  /** Returns the geohash bits per coordinate at which nine cells still cover the area. */
  private int computePrecisionBits() {
    double extent = box ? Math.hypot(halfWidthMeters, halfHeightMeters) : halfWidthMeters;
    int precisionBits = -1;
    for (;
        extent < MAX_MERCATOR_METERS && precisionBits < 2 * GeoPoint.COORDINATE_BITS;
        extent *= 2) {
      precisionBits++;
    }
    double latitude = Math.abs(center.latitude());
    precisionBits =
        Math.clamp(
            precisionBits - (latitude > 80 ? 2L : latitude > 66 ? 1L : 0L),
            1,
            GeoPoint.COORDINATE_BITS);
    double latitudeDelta = Math.toDegrees(halfHeightMeters / GeoPoint.EARTH_RADIUS_METERS);
    double longitudeDelta =
        Math.toDegrees(
            halfWidthMeters
                / GeoPoint.EARTH_RADIUS_METERS
                / Math.cos(Math.toRadians(Math.min(90, latitude + latitudeDelta))));
    while (precisionBits > 1
        && !(isExtentCovered(center.longitude(), longitudeDelta, 180, precisionBits)
            && isExtentCovered(
                center.latitude(), latitudeDelta, GeoPoint.MAX_LATITUDE, precisionBits))) {
      precisionBits--;
    }
    return precisionBits;
  }

  private static boolean isExtentCovered(
      double degrees, double extent, double maxDegrees, int precisionBits) {
    long cell = GeoPoint.getCellIndex(degrees, maxDegrees, precisionBits);
    return GeoPoint.getCellStart(cell - 1, maxDegrees, precisionBits) <= degrees - extent
        && GeoPoint.getCellStart(cell + 2, maxDegrees, precisionBits) >= degrees + extent;
  }
}
