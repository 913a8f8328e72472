package io.seckill.engine.command.impl;

import io.seckill.engine.command.CommandCall;
import io.seckill.engine.protocol.ByteStrings;
import io.seckill.engine.protocol.ReplyBuffer;
import java.io.ByteArrayOutputStream;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** {@code LCS}: the longest common subsequence of two strings. */
final class LcsCommand {
  private final byte[] firstString;
  private final byte[] secondString;

  /** For each pair of prefixes, the length of their longest common subsequence. */
  private final int[] lcsLengths;

  private LcsCommand(byte[] firstString, byte[] secondString) {
    this.firstString = firstString;
    this.secondString = secondString;
    this.lcsLengths = new int[(firstString.length + 1) * (secondString.length + 1)];
    for (int i = 1; i <= firstString.length; i++) {
      for (int j = 1; j <= secondString.length; j++) {
        lcsLengths[i * (secondString.length + 1) + j] =
            firstString[i - 1] == secondString[j - 1]
                ? getLcsLength(i - 1, j - 1) + 1
                : Math.max(getLcsLength(i - 1, j), getLcsLength(i, j - 1));
      }
    }
  }

  private int getLcsLength(int i, int j) {
    return lcsLengths[i * (secondString.length + 1) + j];
  }

  static void handleLcs(CommandCall call) {
    byte[] firstString = readString(call, 1);
    byte[] secondString = readString(call, 2);
    Set<String> options = new HashSet<>();
    long minMatchLength = 0;
    for (int i = 3; i < call.getArgCount(); i++) {
      call.requireSyntax(
          List.of("len", "idx", "withmatchlen", "minmatchlen").contains(call.getLowerCase(i)));
      options.add(call.getLowerCase(i));
      minMatchLength = call.isArg(i, "minmatchlen") ? call.parseLong(++i) : minMatchLength;
    }
    call.requireCondition(
        !options.containsAll(List.of("len", "idx")),
        "If you want both the length and indexes, please just use IDX.");
    long tableBytes = 4 * (firstString.length + 1L) * (secondString.length + 1L);
    call.requireCondition(
        tableBytes <= call.context.getMaxStringBytes(),
        "Insufficient memory, transient memory for LCS exceeds proto-max-bulk-len");
    ByteStrings.checkAllocationSize(tableBytes);
    new LcsCommand(firstString, secondString).writeReply(call.out, options, minMatchLength);
  }

  private static byte[] readString(CommandCall call, int argIndex) {
    long handle = call.db.findKey(call.args[argIndex]);
    call.requireCondition(
        handle < 0 || call.db.getType(handle).equals("string"),
        "The specified keys must contain string values");
    return call.db.getString(handle).toBytes();
  }

  private record Match(int firstOffset, int secondOffset, int length) {}

  /** Returns the matches from the end of the strings to their start. */
  private List<Match> findMatches() {
    List<Match> matches = new ArrayList<>();
    for (int i = firstString.length, j = secondString.length; i > 0 && j > 0; ) {
      int runLength = 0;
      for (; i > 0 && j > 0 && firstString[i - 1] == secondString[j - 1]; i--, j--) {
        runLength++;
      }
      if (runLength > 0) {
        matches.add(new Match(i, j, runLength));
      } else if (getLcsLength(i - 1, j) > getLcsLength(i, j - 1)) {
        i--;
      } else {
        j--;
      }
    }
    return matches;
  }

  private void writeReply(ReplyBuffer out, Set<String> options, long minMatchLength) {
    if (options.contains("len")) {
      out.writeInteger(getLcsLength(firstString.length, secondString.length));
      return;
    }
    if (!options.contains("idx")) {
      ByteArrayOutputStream subsequence = new ByteArrayOutputStream();
      findMatches()
          .reversed()
          .forEach(match -> subsequence.write(firstString, match.firstOffset, match.length));
      out.writeBulk(subsequence.toByteArray());
      return;
    }
    List<Match> reportedMatches =
        findMatches().stream().filter(match -> match.length >= minMatchLength).toList();
    out.writeMapHeader(2);
    out.writeMapKey("matches").writeArrayHeader(reportedMatches.size());
    for (Match match : reportedMatches) {
      out.writeArrayHeader(options.contains("withmatchlen") ? 3 : 2);
      for (int start : new int[] {match.firstOffset, match.secondOffset}) {
        out.writeArrayHeader(2);
        out.writeInteger(start);
        out.writeInteger(start + match.length - 1L);
      }
      if (options.contains("withmatchlen")) {
        out.writeInteger(match.length);
      }
    }
    out.writeMapKey("len").writeInteger(getLcsLength(firstString.length, secondString.length));
  }
}
