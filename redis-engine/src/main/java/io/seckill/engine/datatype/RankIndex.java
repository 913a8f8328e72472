package io.seckill.engine.datatype;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntPredicate;

/** The ordering of a sorted set: a sequence of sorted leaves with a Fenwick tree of their sizes. */
public final class RankIndex {
  /** Receives one member and its score. */
  public interface Visitor {
    void accept(byte[] member, double score);
  }

  /** True for a prefix of the ordered entries, and false for all later ones. */
  public interface PrefixPredicate {
    boolean includesEntry(byte[] member, double score);
  }

  private static final int[] STALE_TREE = {};

  private final List<RankIndexLeaf> leaves = new ArrayList<>(1);

  /** The last score of each leaf, stored contiguously so that a search reads few leaves. */
  private double[] lastScores = new double[1];

  /** Built lazily for rank queries, and invalidated when a leaf is added or removed. */
  private int[] fenwickTree = STALE_TREE;

  RankIndex copy() {
    RankIndex copy = new RankIndex();
    leaves.forEach(leaf -> leaf.shared = true);
    copy.leaves.addAll(leaves);
    copy.lastScores = lastScores.clone();
    return copy;
  }

  void addMember(byte[] member, double score) {
    if (leaves.isEmpty()) {
      leaves.add(new RankIndexLeaf(2));
    }
    int leafIndex = findLeafIndex(member, score);
    if (leaves.get(leafIndex).entryCount == RankIndexLeaf.CAPACITY) {
      splitLeaf(leafIndex);
      leafIndex = findLeafIndex(member, score);
    }
    RankIndexLeaf leaf = getWritableLeaf(leafIndex);
    leaf.insertEntry(leaf.findInsertionIndex(score, member), score, member);
    onLeafResized(leafIndex, 1);
  }

  void removeEntry(byte[] member, double score) {
    int leafIndex = findLeafIndex(member, score);
    int index = leaves.get(leafIndex).findInsertionIndex(score, member);
    removeFromLeaf(leafIndex, index, index + 1);
  }

  /** Removes the ranks from {@code from} (inclusive) to {@code to} (exclusive). */
  void removeEntries(int from, int to) {
    for (int remainingCount = to - from; remainingCount > 0; ) {
      long location = locateRank(from);
      int leafIndex = (int) (location >>> 32);
      int removedCount =
          Math.min(remainingCount, leaves.get(leafIndex).entryCount - (int) location);
      removeFromLeaf(leafIndex, (int) location, (int) location + removedCount);
      remainingCount -= removedCount;
    }
  }

  public int getRank(byte[] member, double score) {
    int leafIndex = findLeafIndex(member, score);
    return countEntriesBefore(leafIndex) + leaves.get(leafIndex).findInsertionIndex(score, member);
  }

  public int countPrefix(PrefixPredicate prefix) {
    int leafIndex =
        findPartitionPoint(
            leaves.size(), i -> includesEntry(prefix, leaves.get(i), leaves.get(i).entryCount - 1));
    if (leafIndex == leaves.size()) {
      return countEntriesBefore(leafIndex);
    }
    RankIndexLeaf leaf = leaves.get(leafIndex);
    return countEntriesBefore(leafIndex)
        + findPartitionPoint(leaf.entryCount, i -> includesEntry(prefix, leaf, i));
  }

  private static boolean includesEntry(PrefixPredicate prefix, RankIndexLeaf leaf, int index) {
    return prefix.includesEntry(leaf.members[index], leaf.scores[index]);
  }

  /**
   * Binary search: returns the first index below {@code size} that fails {@code predicate}, or
   * {@code size}.
   */
  static int findPartitionPoint(int size, IntPredicate predicate) {
    int low = 0;
    int high = size;
    while (low < high) {
      int middle = (low + high) >>> 1;
      if (predicate.test(middle)) {
        low = middle + 1;
      } else {
        high = middle;
      }
    }
    return low;
  }

  /**
   * Visits the ranks from {@code from} (inclusive) to {@code to} (exclusive), in either direction.
   */
  public void visitRange(int from, int to, boolean reversed, Visitor visitor) {
    if (from >= to) {
      return;
    }
    long location = locateRank(reversed ? to - 1 : from);
    int leafIndex = (int) (location >>> 32);
    int index = (int) location;
    RankIndexLeaf leaf = leaves.get(leafIndex);
    for (int remainingCount = to - from; remainingCount > 0; remainingCount--) {
      if (index < 0 || index == leaf.entryCount) {
        leafIndex += reversed ? -1 : 1;
        leaf = leaves.get(leafIndex);
        index = reversed ? leaf.entryCount - 1 : 0;
      }
      visitor.accept(leaf.members[index], leaf.scores[index]);
      index += reversed ? -1 : 1;
    }
  }

  /** Visits all entries without building the Fenwick tree, so a snapshot thread may call it. */
  public void forEach(Visitor visitor) {
    for (RankIndexLeaf leaf : leaves) {
      for (int index = 0; index < leaf.entryCount; index++) {
        visitor.accept(leaf.members[index], leaf.scores[index]);
      }
    }
  }

  private int findLeafIndex(byte[] member, double score) {
    int low = 0;
    int high = leaves.size() - 1;
    while (low < high) {
      int middle = (low + high) >>> 1;
      if (lastScores[middle] < score
          || (lastScores[middle] == score && isLeafBeforeMember(middle, member))) {
        low = middle + 1;
      } else {
        high = middle;
      }
    }
    return low;
  }

  private boolean isLeafBeforeMember(int leafIndex, byte[] member) {
    RankIndexLeaf leaf = leaves.get(leafIndex);
    return Arrays.compareUnsigned(leaf.members[leaf.entryCount - 1], member) < 0;
  }

  private void splitLeaf(int leafIndex) {
    RankIndexLeaf fullLeaf = getWritableLeaf(leafIndex);
    RankIndexLeaf upperLeaf =
        fullLeaf.copyRange(RankIndexLeaf.CAPACITY / 2, RankIndexLeaf.CAPACITY);
    fullLeaf.removeRange(RankIndexLeaf.CAPACITY / 2, RankIndexLeaf.CAPACITY);
    if (leaves.size() == lastScores.length) {
      lastScores = Arrays.copyOf(lastScores, 2 * lastScores.length);
    }
    System.arraycopy(lastScores, leafIndex, lastScores, leafIndex + 1, leaves.size() - leafIndex);
    leaves.add(leafIndex + 1, upperLeaf);
    fenwickTree = STALE_TREE;
    onLeafResized(leafIndex, 0);
  }

  private void removeFromLeaf(int leafIndex, int from, int to) {
    RankIndexLeaf leaf = getWritableLeaf(leafIndex);
    leaf.removeRange(from, to);
    boolean shouldMerge =
        leafIndex > 0
            && leaves.get(leafIndex - 1).entryCount + leaf.entryCount <= RankIndexLeaf.CAPACITY / 2;
    if (leaf.entryCount > 0 && !shouldMerge) {
      onLeafResized(leafIndex, from - to);
      return;
    }
    leaves.remove(leafIndex);
    System.arraycopy(lastScores, leafIndex + 1, lastScores, leafIndex, leaves.size() - leafIndex);
    fenwickTree = STALE_TREE;
    if (shouldMerge) {
      getWritableLeaf(leafIndex - 1).appendRange(leaf, 0, leaf.entryCount);
      onLeafResized(leafIndex - 1, 0);
    }
  }

  private void onLeafResized(int leafIndex, int sizeDelta) {
    RankIndexLeaf leaf = leaves.get(leafIndex);
    lastScores[leafIndex] = leaf.scores[leaf.entryCount - 1];
    for (int node = leafIndex + 1; node < fenwickTree.length; node += node & -node) {
      fenwickTree[node] += sizeDelta;
    }
  }

  private int[] getFenwickTree() {
    if (fenwickTree.length == 0) {
      fenwickTree = new int[leaves.size() + 1];
      for (int node = 1; node < fenwickTree.length; node++) {
        fenwickTree[node] += leaves.get(node - 1).entryCount;
        int parent = node + (node & -node);
        if (parent < fenwickTree.length) {
          fenwickTree[parent] += fenwickTree[node];
        }
      }
    }
    return fenwickTree;
  }

  private int countEntriesBefore(int leafIndex) {
    int sum = 0;
    for (int node = leafIndex; node > 0; node -= node & -node) {
      sum += getFenwickTree()[node];
    }
    return sum;
  }

  /**
   * Returns the leaf index of {@code rank} in the high 32 bits, and the index in that leaf in the
   * low 32.
   */
  private long locateRank(int rank) {
    if (rank < leaves.getFirst().entryCount) {
      return rank;
    }
    int[] tree = getFenwickTree();
    int leafIndex = 0;
    int remainingCount = rank;
    for (int step = Integer.highestOneBit(tree.length); step > 0; step >>= 1) {
      if (leafIndex + step < tree.length && tree[leafIndex + step] <= remainingCount) {
        leafIndex += step;
        remainingCount -= tree[leafIndex];
      }
    }
    return ((long) leafIndex << 32) | remainingCount;
  }

  private RankIndexLeaf getWritableLeaf(int leafIndex) {
    RankIndexLeaf leaf = leaves.get(leafIndex);
    if (leaf.shared) {
      leaf = leaf.copyRange(0, leaf.entryCount);
      leaves.set(leafIndex, leaf);
    }
    return leaf;
  }
}
