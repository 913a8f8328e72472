package io.seckill.orders.shopper;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.seckill.domain.shopper.ShopperChange;
import java.util.Collection;
import java.util.List;
import java.util.Objects;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * One version of a shopper record.
 *
 * @param digest identifies the record without personal data; a stored format
 * @param content null for a tombstone
 */
record ShopperRecordVersion(
    UUID digest, ShopperChange.Kind kind, @Nullable ShopperChange content, long changedAtMicros) {
  static ShopperRecordVersion of(ShopperChange change) {
    // An account's digest omits its owner, so that an e-mail address has at most one account.
    String ownerId = change.kind() == ShopperChange.Kind.ACCOUNT ? "" : change.shopperId();
    String identity = change.kind().toText() + " " + ownerId + " " + change.id();
    return new ShopperRecordVersion(
        UUID.nameUUIDFromBytes(identity.getBytes(UTF_8)),
        change.kind(),
        change.removed() ? null : change,
        change.changedAtMicros());
  }

  /** Returns the contents of those {@code versions} that are not tombstones. */
  static List<ShopperChange> listContents(Collection<ShopperRecordVersion> versions) {
    return versions.stream().map(ShopperRecordVersion::content).filter(Objects::nonNull).toList();
  }

  /**
   * Returns the later version, or the tombstone at equal times. A version with another owner, which
   * Redis can accept after data loss, never replaces this one.
   */
  ShopperRecordVersion mergeWith(ShopperRecordVersion nextVersion) {
    if (content != null
        && nextVersion.content != null
        && !content.shopperId().equals(nextVersion.content.shopperId())) {
      return this;
    }
    return nextVersion.changedAtMicros > changedAtMicros
            || (nextVersion.changedAtMicros == changedAtMicros && nextVersion.content == null)
        ? nextVersion
        : this;
  }
}
