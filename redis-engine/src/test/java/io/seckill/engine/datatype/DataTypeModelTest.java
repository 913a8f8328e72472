package io.seckill.engine.datatype;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static org.assertj.core.api.Assertions.assertThat;

import io.seckill.engine.protocol.ByteStrings;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Compares each packed data structure, and periodic copies of it, with a JDK collection. */
class DataTypeModelTest {
  private final Random random = new Random(1);

  private String generateString(int distinctCount) {
    int number = random.nextInt(distinctCount);
    return number + "x".repeat(number % 97 == 0 ? 230 + number % 41 : number % 13);
  }

  /** Alternates between mostly adding and mostly removing every {@code period} steps. */
  private boolean shouldAdd(int step, int period) {
    return random.nextInt(100) < (step / period % 2 == 0 ? 85 : 3);
  }

  @ParameterizedTest
  @ValueSource(ints = {5, 100, 700, 20_000})
  void tableMatchesAHashMapAndCopiesAreIsolated(int distinctCount) {
    SegmentedHashTable table = new SegmentedHashTable(true);
    Map<String, String> model = new HashMap<>();
    SegmentedHashTable copy = table.copy();
    Map<String, String> copyModel = Map.of();
    for (int step = 0; step < 300_000; step++) {
      String key = generateString(distinctCount);
      if (shouldAdd(step, 75_000)) {
        String value = generateString(1000);
        assertThat(table.put(ByteStrings.of(key), ByteStrings.of(value)))
            .isEqualTo(model.put(key, value) == null);
      } else {
        assertThat(table.remove(ByteStrings.of(key))).isEqualTo(model.remove(key) != null);
      }
      if (step % 9_973 == 0) {
        assertThat(readContents(table)).isEqualTo(model);
        assertThat(readContents(copy)).isEqualTo(copyModel);
        copy = table.copy();
        copyModel = Map.copyOf(model);
      }
    }
    table.getKeys().forEach(table::remove);
    assertThat(table.estimateBytes()).isEqualTo(new SegmentedHashTable(true).estimateBytes());
  }

  private static Map<String, String> readContents(SegmentedHashTable table) {
    Map<String, String> contents = new HashMap<>();
    for (long handle = table.getFirstHandle(); handle >= 0; handle = table.getNextHandle(handle)) {
      assertThat(
              contents.put(
                  ByteStrings.toLatin1(table.getKey(handle)),
                  ByteStrings.toLatin1(table.getValue(handle))))
          .isNull();
    }
    return contents;
  }

  @Test
  void scanVisitsEachPersistentKeyOnceWhileTheTableResizes() {
    SegmentedHashTable table = new SegmentedHashTable(false);
    List<String> persistentKeys =
        IntStream.range(0, 3000).mapToObj(i -> "persistent" + i).sorted().toList();
    persistentKeys.forEach(key -> table.put(ByteStrings.of(key), ByteStrings.EMPTY));
    List<String> scannedKeys = new ArrayList<>();
    long cursor = 0;
    int step = 0;
    do {
      cursor =
          table.scanRecords(
              cursor, 20, handle -> scannedKeys.add(ByteStrings.toLatin1(table.getKey(handle))));
      for (int i = 0; i < 500; i++, step++) {
        if (step / 40_000 % 2 == 0) {
          table.put(ByteStrings.of(step % 40_000), ByteStrings.EMPTY);
        } else {
          table.remove(ByteStrings.of(step % 40_000));
        }
      }
    } while (cursor != 0);
    assertThat(scannedKeys.stream().filter(key -> key.startsWith("persistent")).sorted().toList())
        .isEqualTo(persistentKeys);
  }

  @Test
  void listMatchesAnArrayList() {
    ListValue list = new ListValue();
    List<String> model = new ArrayList<>();
    ListValue copy = list.copy();
    List<String> copyModel = List.of();
    for (int step = 0; step < 60_000; step++) {
      String element = step % 501 == 0 ? "y".repeat(5000) : generateString(300);
      boolean left = random.nextBoolean();
      List<String> fromEnd = left ? model : model.reversed();
      int index = random.nextInt(model.size() + 1);
      if (model.isEmpty() || shouldAdd(step, 5000)) {
        index = step % 3 == 0 ? index : left ? 0 : model.size();
        list.insertElement(index, ByteStrings.of(element));
        model.add(index, element);
      } else if (step % 4 == 0) {
        assertThat(ByteStrings.toLatin1(list.popElement(left))).isEqualTo(fromEnd.removeFirst());
      } else if (step % 4 == 1) {
        list.removeElement(index % model.size());
        model.remove(index % model.size());
      } else if (step % 400 == 2) {
        list.trimElements(left, index / 4);
        fromEnd.subList(0, index / 4).clear();
      } else {
        int removedCount = (fromEnd.remove(element) ? 1 : 0) + (fromEnd.remove(element) ? 1 : 0);
        assertThat(list.removeOccurrences(ByteStrings.of(element), 2, left))
            .isEqualTo(removedCount);
      }
      if (step % 499 == 0) {
        assertThat(readContents(list)).isEqualTo(model);
        assertThat(readContents(copy)).isEqualTo(copyModel);
        copy = list.copy();
        copyModel = List.copyOf(model);
      }
    }
  }

  private static List<String> readContents(ListValue list) {
    List<String> contents = new ArrayList<>();
    list.visitRange(
        0,
        list.size(),
        (bytes, offset, length) -> contents.add(new String(bytes, offset, length, US_ASCII)));
    return contents;
  }

  @Test
  void sortedSetMatchesASortedMap() {
    SortedSetValue zset = new SortedSetValue();
    Map<String, Integer> model = new HashMap<>();
    SortedSetValue copy = zset.copy();
    List<String> copyModel = List.of();
    for (int step = 0; step < 120_000; step++) {
      String member = generateString(5000);
      if (shouldAdd(step, 20_000)) {
        model.put(member, random.nextInt(30));
        zset.putMember(ByteStrings.of(member), model.get(member));
      } else {
        assertThat(zset.removeMember(ByteStrings.of(member)))
            .isEqualTo(model.remove(member) != null);
      }
      if (step % 397 == 0 && !model.isEmpty()) {
        List<String> expectedOrder =
            model.keySet().stream()
                .sorted(Comparator.<String>comparingInt(model::get).thenComparing(name -> name))
                .toList();
        assertThat(readContents(zset)).isEqualTo(expectedOrder);
        assertThat(readContents(copy)).isEqualTo(copyModel);
        copy = zset.copy();
        copyModel = expectedOrder;
        int rank = random.nextInt(expectedOrder.size());
        assertThat(
                zset.getRankIndex()
                    .getRank(
                        ByteStrings.of(expectedOrder.get(rank)),
                        model.get(expectedOrder.get(rank))))
            .isEqualTo(rank);
        assertThat((long) zset.getRankIndex().countPrefix((name, score) -> score < 9))
            .isEqualTo(model.values().stream().filter(score -> score < 9).count());
        int to = Math.min(expectedOrder.size(), rank + random.nextInt(200));
        zset.removeRanks(rank, to);
        expectedOrder.subList(rank, to).forEach(model::remove);
      }
    }
  }

  private static List<String> readContents(SortedSetValue zset) {
    List<String> contents = new ArrayList<>();
    zset.getRankIndex()
        .visitRange(
            0, zset.size(), true, (member, score) -> contents.add(ByteStrings.toLatin1(member)));
    return contents.reversed();
  }
}
