package io.seckill.domain.sale;

/**
 * The last commit of a sale that order-service has read from the outbox.
 *
 * @param head {@link Head#NONE} if there is none
 * @param forked whether two commits of this epoch had the same sequence number and different ids
 */
public record IngestPosition(Head head, boolean forked) {}
