package io.seckill.loadgen;

/** Throttles or ends a run while it is in progress. It does not affect retries. */
@FunctionalInterface
public interface LoadController {
  enum Action {
    SEND,
    /** The generator polls the controller again after about 1 ms. */
    WAIT,
    /** Sends no further request. */
    STOP
  }

  /** Called when request {@code requestIndex} is due and could be sent. */
  Action chooseAction(int requestIndex);
}
