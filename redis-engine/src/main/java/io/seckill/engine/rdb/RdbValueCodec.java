package io.seckill.engine.rdb;

import io.seckill.engine.datatype.HashValue;
import io.seckill.engine.datatype.ListValue;
import io.seckill.engine.datatype.MutableStringValue;
import io.seckill.engine.datatype.RedisValue;
import io.seckill.engine.datatype.SegmentedHashTable;
import io.seckill.engine.datatype.SetValue;
import io.seckill.engine.datatype.SortedSetValue;
import io.seckill.engine.datatype.StreamValue;
import io.seckill.engine.protocol.ByteStrings;
import io.seckill.engine.protocol.RedisNumbers;
import java.util.Iterator;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.function.ObjDoubleConsumer;
import org.jspecify.annotations.Nullable;

/** The RDB encoding of one value. It writes the plain encodings and also reads the packed ones. */
final class RdbValueCodec {
  private static final int PLAIN_NODE = 1;

  private RdbValueCodec() {}

  /** {@code value} is null for a plain string. */
  static int getTypeCode(@Nullable RedisValue value) {
    return switch (value) {
      case ListValue list -> RdbFormat.LIST;
      case SetValue set -> RdbFormat.SET;
      case HashValue hash -> RdbFormat.HASH;
      case SortedSetValue zset -> RdbFormat.ZSET;
      case StreamValue stream -> RdbFormat.STREAM_2;
      case null, default -> RdbFormat.STRING;
    };
  }

  static void writeValue(RdbOutput out, SegmentedHashTable keys, long handle) {
    switch (keys.getObject(handle)) {
      case MutableStringValue text -> out.accept(text.getArray(), 0, text.size());
      case StreamValue stream -> RdbStreamCodec.writeStream(out, stream);
      case ListValue list -> {
        out.writeLength(list.size());
        list.visitRange(0, list.size(), out);
      }
      case SegmentedHashTable table -> {
        out.writeLength(table.size());
        for (long entryHandle = table.getFirstHandle();
            entryHandle >= 0;
            entryHandle = table.getNextHandle(entryHandle)) {
          table.getKey(entryHandle, out);
          if (table instanceof HashValue) {
            table.getValue(entryHandle, out);
          }
        }
      }
      case SortedSetValue zset -> {
        out.writeLength(zset.size());
        zset.getRankIndex()
            .forEach(
                (member, score) -> {
                  out.writeString(member);
                  out.writeLittleEndian(Double.doubleToRawLongBits(score), 8);
                });
      }
      case null, default -> keys.getValue(handle, out);
    }
  }

  /** Returns a {@link RedisValue}, which may be empty, or the bytes of a string. */
  static Object readValue(RdbInput in, int type) {
    return switch (type) {
      case RdbFormat.STRING -> in.readString();
      case RdbFormat.LIST,
          RdbFormat.LIST_ZIPLIST,
          RdbFormat.LIST_OF_ZIPLISTS,
          RdbFormat.LIST_OF_LISTPACKS ->
          readList(in, type);
      case RdbFormat.SET, RdbFormat.SET_INTSET, RdbFormat.SET_LISTPACK -> readSet(in, type);
      case RdbFormat.HASH, RdbFormat.HASH_ZIPLIST, RdbFormat.HASH_LISTPACK -> readHash(in, type);
      case RdbFormat.ZSET, RdbFormat.ZSET_TEXT, RdbFormat.ZSET_ZIPLIST, RdbFormat.ZSET_LISTPACK ->
          readSortedSet(in, type);
      case RdbFormat.STREAM_1, RdbFormat.STREAM_2, RdbFormat.STREAM_3 ->
          RdbStreamCodec.readStream(in, type);
      default ->
          throw new RdbFormatException(
              "unsupported value type " + type + ", such as a module type");
    };
  }

  private static ListValue readList(RdbInput in, int type) {
    ListValue list = new ListValue();
    Consumer<byte[]> elementConsumer = element -> list.pushElement(false, element);
    switch (type) {
      case RdbFormat.LIST -> in.readSequence(() -> elementConsumer.accept(in.readString()));
      case RdbFormat.LIST_ZIPLIST ->
          PackedEncodingReader.readZiplist(in.readString()).forEach(elementConsumer);
      case RdbFormat.LIST_OF_ZIPLISTS ->
          in.readSequence(
              () -> PackedEncodingReader.readZiplist(in.readString()).forEach(elementConsumer));
      default ->
          in.readSequence(
              () ->
                  (in.readLength() == PLAIN_NODE
                          ? List.of(in.readString())
                          : PackedEncodingReader.readListpack(in.readString()))
                      .forEach(elementConsumer));
    }
    return list;
  }

  private static SetValue readSet(RdbInput in, int type) {
    SetValue set = new SetValue();
    Consumer<byte[]> memberConsumer =
        member ->
            RdbFormatException.requireCondition(set.addMember(member), "duplicate set member");
    switch (type) {
      case RdbFormat.SET -> in.readSequence(() -> memberConsumer.accept(in.readString()));
      case RdbFormat.SET_INTSET ->
          PackedEncodingReader.readIntset(in.readString()).forEach(memberConsumer);
      default -> PackedEncodingReader.readListpack(in.readString()).forEach(memberConsumer);
    }
    return set;
  }

  private static HashValue readHash(RdbInput in, int type) {
    HashValue hash = new HashValue();
    BiConsumer<byte[], byte[]> entryConsumer =
        (field, value) ->
            RdbFormatException.requireCondition(hash.put(field, value), "duplicate hash field");
    if (type == RdbFormat.HASH) {
      in.readSequence(() -> entryConsumer.accept(in.readString(), in.readString()));
    } else {
      readPackedPairs(in.readString(), type == RdbFormat.HASH_ZIPLIST, entryConsumer);
    }
    return hash;
  }

  private static SortedSetValue readSortedSet(RdbInput in, int type) {
    SortedSetValue zset = new SortedSetValue();
    ObjDoubleConsumer<byte[]> entryConsumer =
        (member, score) -> {
          long handle = zset.getMembers().findHandle(member);
          RdbFormatException.requireCondition(
              handle < 0 && !Double.isNaN(score), "duplicate sorted set member or NaN score");
          zset.putMember(handle, member, score);
        };
    switch (type) {
      case RdbFormat.ZSET ->
          in.readSequence(
              () ->
                  entryConsumer.accept(
                      in.readString(), Double.longBitsToDouble(in.readLittleEndian(8))));
      case RdbFormat.ZSET_TEXT ->
          in.readSequence(() -> entryConsumer.accept(in.readString(), readTextScore(in)));
      default ->
          readPackedPairs(
              in.readString(),
              type == RdbFormat.ZSET_ZIPLIST,
              (member, score) ->
                  entryConsumer.accept(
                      member, RedisNumbers.parseDoubleOrNaN(ByteStrings.toLatin1(score))));
    }
    return zset;
  }

  private static double readTextScore(RdbInput in) {
    int length = in.readByte();
    return switch (length) {
      case 253 -> Double.NaN;
      case 254 -> Double.POSITIVE_INFINITY;
      case 255 -> Double.NEGATIVE_INFINITY;
      default -> RedisNumbers.parseDoubleOrNaN(ByteStrings.toLatin1(in.readBytes(length)));
    };
  }

  private static void readPackedPairs(
      byte[] packed, boolean isZiplist, BiConsumer<byte[], byte[]> pairConsumer) {
    for (Iterator<byte[]> items =
            (isZiplist
                    ? PackedEncodingReader.readZiplist(packed)
                    : PackedEncodingReader.readListpack(packed))
                .iterator();
        items.hasNext(); ) {
      pairConsumer.accept(items.next(), items.next());
    }
  }
}
