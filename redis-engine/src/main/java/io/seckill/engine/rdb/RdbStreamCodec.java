package io.seckill.engine.rdb;

import io.seckill.engine.datatype.StreamConsumerGroup;
import io.seckill.engine.datatype.StreamConsumerGroup.Delivery;
import io.seckill.engine.datatype.StreamConsumerGroup.StreamConsumer;
import io.seckill.engine.datatype.StreamId;
import io.seckill.engine.datatype.StreamNode;
import io.seckill.engine.datatype.StreamValue;
import io.seckill.engine.protocol.ByteStrings;
import io.seckill.engine.protocol.RedisNumbers;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.stream.LongStream;

/** The RDB encoding of a stream: listpack nodes, then counters, then consumer groups. */
final class RdbStreamCodec {
  private static final int DELETED = 1;
  private static final int SAME_FIELDS = 2;

  private RdbStreamCodec() {}

  static void writeStream(RdbOutput out, StreamValue stream) {
    out.writeLength(stream.getNodes().size());
    stream.getNodes().forEach(node -> writeNode(out, node));
    out.writeLength(stream.size());
    for (StreamId id : List.of(stream.lastId, stream.getFirstId(), stream.maxDeletedId)) {
      writeId(out, id);
    }
    out.writeLength(stream.entriesAdded);
    out.writeLength(stream.groups.size());
    stream.groups.forEach((name, group) -> writeGroup(out, name, group));
  }

  /** The node's master entry has no fields, so each entry stores its own field names. */
  private static void writeNode(RdbOutput out, StreamNode node) {
    StreamId masterId = node.getId(0);
    out.writeLength(16);
    writeRawId(out, masterId);
    ListpackWriter listpack = new ListpackWriter();
    LongStream.of(node.size(), 0, 0, 0).forEach(listpack::writeInteger);
    for (int i = 0; i < node.size(); i++) {
      listpack.writeInteger(0);
      listpack.writeInteger(node.getId(i).millis() - masterId.millis());
      listpack.writeInteger(node.getId(i).sequence() - masterId.sequence());
      listpack.writeInteger(node.getElementCount(i) / 2);
      node.visitElements(i, listpack);
      listpack.writeInteger(node.getElementCount(i) + 4L);
    }
    out.writeString(listpack.toByteArray());
  }

  private static void writeGroup(RdbOutput out, String name, StreamConsumerGroup group) {
    out.writeString(ByteStrings.of(name));
    writeId(out, group.lastDeliveredId);
    out.writeLength(group.entriesRead);
    out.writeLength(group.pendingEntries.size());
    group.pendingEntries.forEach(
        (id, delivery) -> {
          writeRawId(out, id);
          out.writeLittleEndian(delivery.deliveredAtMillis(), 8);
          out.writeLength(delivery.deliveryCount());
        });
    out.writeLength(group.consumers.size());
    for (StreamConsumer consumer : group.consumers.values()) {
      out.writeString(ByteStrings.of(consumer.name));
      out.writeLittleEndian(consumer.seenAtMillis, 8);
      out.writeLength(consumer.pendingIds.size());
      consumer.pendingIds.forEach(id -> writeRawId(out, id));
    }
  }

  private static void writeId(RdbOutput out, StreamId id) {
    out.writeLength(id.millis());
    out.writeLength(id.sequence());
  }

  private static void writeRawId(RdbOutput out, StreamId id) {
    out.writeBigEndian(id.millis(), 8);
    out.writeBigEndian(id.sequence(), 8);
  }

  static StreamValue readStream(RdbInput in, int type) {
    StreamValue stream = new StreamValue();
    in.readSequence(() -> readNode(in, stream));
    RdbFormatException.requireEqual("the stream length", in.readLength(), stream.size());
    StreamId lastId = readId(in);
    if (stream.lastId.isAfter(lastId)) {
      throw new RdbFormatException(
          "stream entry " + stream.lastId + " is after the last id " + lastId);
    }
    stream.lastId = lastId;
    if (type != RdbFormat.STREAM_1) {
      readId(in);
      stream.maxDeletedId = readId(in);
      stream.entriesAdded = in.readLength();
    }
    in.readSequence(
        () ->
            RdbFormatException.requireCondition(
                stream.groups.put(
                        ByteStrings.toLatin1(in.readString()), readGroup(in, stream, type))
                    == null,
                "duplicate consumer group"));
    return stream;
  }

  private static void readNode(RdbInput in, StreamValue stream) {
    ByteBuffer key = ByteBuffer.wrap(in.readString());
    StreamId masterId = new StreamId(key.getLong(), key.getLong());
    Iterator<byte[]> items = PackedEncodingReader.readListpack(in.readString()).iterator();
    long entryCount = readNumber(items) + readNumber(items);
    List<byte[]> masterFields = new ArrayList<>();
    for (long fieldCount = readNumber(items); fieldCount > 0; fieldCount--) {
      masterFields.add(items.next());
    }
    readNumber(items);
    for (; entryCount > 0; entryCount--) {
      long flags = readNumber(items);
      StreamId id =
          new StreamId(
              masterId.millis() + readNumber(items), masterId.sequence() + readNumber(items));
      boolean sameFields = (flags & SAME_FIELDS) != 0;
      long fieldCount = sameFields ? masterFields.size() : readNumber(items);
      List<byte[]> fieldsAndValues = new ArrayList<>();
      for (int i = 0; i < fieldCount; i++) {
        fieldsAndValues.add(sameFields ? masterFields.get(i) : items.next());
        fieldsAndValues.add(items.next());
      }
      readNumber(items);
      if ((flags & DELETED) == 0) {
        if (!id.isAfter(stream.lastId) || fieldCount <= 0) {
          throw new RdbFormatException(
              "stream entry " + id + " has no fields, or is not after " + stream.lastId);
        }
        stream.addEntry(id, fieldsAndValues, 100, 4096);
      }
    }
    RdbFormatException.requireCondition(
        !items.hasNext(), "stream node " + masterId + " has items after its last entry");
  }

  private static long readNumber(Iterator<byte[]> items) {
    byte[] digits = items.next();
    RdbFormatException.requireCondition(
        RedisNumbers.isInteger(digits), "a stream node has a non-integer count or id");
    return RedisNumbers.parseLongOrDefault(digits, 0, digits.length, 0);
  }

  private static StreamConsumerGroup readGroup(RdbInput in, StreamValue stream, int type) {
    StreamId lastDeliveredId = readId(in);
    StreamConsumerGroup group =
        new StreamConsumerGroup(
            lastDeliveredId,
            type == RdbFormat.STREAM_1
                ? stream.countEntriesUpTo(lastDeliveredId)
                : in.readLength());
    Map<StreamId, Delivery> unassignedDeliveries = new HashMap<>();
    in.readSequence(
        () ->
            unassignedDeliveries.put(
                readRawId(in), new Delivery("", in.readLittleEndian(8), in.readLength())));
    in.readSequence(
        () -> {
          StreamConsumer consumer =
              group.getOrCreateConsumer(
                  ByteStrings.toLatin1(in.readString()), in.readLittleEndian(8));
          consumer.activeAtMillis =
              type == RdbFormat.STREAM_3 ? in.readLittleEndian(8) : consumer.seenAtMillis;
          in.readSequence(
              () -> {
                StreamId id = readRawId(in);
                Delivery delivery = unassignedDeliveries.remove(id);
                if (delivery == null) {
                  throw new RdbFormatException(
                      "stream entry " + id + " has a consumer but is not pending");
                }
                group.assignEntry(
                    id, consumer, delivery.deliveredAtMillis(), delivery.deliveryCount());
              });
        });
    RdbFormatException.requireCondition(
        unassignedDeliveries.isEmpty(),
        unassignedDeliveries.size() + " pending entries have no consumer");
    return group;
  }

  private static StreamId readId(RdbInput in) {
    return new StreamId(in.readLength(), in.readLength());
  }

  private static StreamId readRawId(RdbInput in) {
    return new StreamId(in.readBigEndian(8), in.readBigEndian(8));
  }
}
