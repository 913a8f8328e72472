package io.seckill.engine.command;

/** The context of a component that issues commands itself: a script or the log replay. */
public interface CommandHost extends CommandContext {
  CommandTable getCommandTable();

  /** Creates a session that has no connection. */
  CommandSession createInternalSession();
}
