package io.seckill.engine.server;

import io.seckill.engine.command.CommandTable;
import io.seckill.engine.command.impl.BitmapCommands;
import io.seckill.engine.command.impl.DumpCommands;
import io.seckill.engine.command.impl.ExpiryCommands;
import io.seckill.engine.command.impl.GeoCommands;
import io.seckill.engine.command.impl.HashCommands;
import io.seckill.engine.command.impl.HyperLogLogCommands;
import io.seckill.engine.command.impl.IntrospectionCommands;
import io.seckill.engine.command.impl.KeyCommands;
import io.seckill.engine.command.impl.ListCommands;
import io.seckill.engine.command.impl.ObjectCommands;
import io.seckill.engine.command.impl.ScanCommands;
import io.seckill.engine.command.impl.SetCommands;
import io.seckill.engine.command.impl.SortCommand;
import io.seckill.engine.command.impl.SortedSetAggregationCommands;
import io.seckill.engine.command.impl.SortedSetCommands;
import io.seckill.engine.command.impl.SortedSetRangeCommands;
import io.seckill.engine.command.impl.StringCommands;
import io.seckill.engine.command.impl.stream.StreamCommands;

/** Registers every command in the command table. */
final class CommandRegistrar {
  private CommandRegistrar() {}

  static void registerCommands(EngineServer server) {
    CommandTable table = server.commandTable;
    StringCommands.registerCommands(table);
    HashCommands.registerCommands(table);
    ListCommands.registerCommands(table);
    SetCommands.registerCommands(table);
    SortedSetCommands.registerCommands(table);
    SortedSetRangeCommands.registerCommands(table);
    SortedSetAggregationCommands.registerCommands(table);
    BitmapCommands.registerCommands(table);
    HyperLogLogCommands.registerCommands(table);
    GeoCommands.registerCommands(table);
    StreamCommands.registerCommands(table);
    SortCommand.registerCommands(table);
    DumpCommands.registerCommands(table);
    ObjectCommands.registerCommands(table);
    KeyCommands.registerCommands(table);
    ExpiryCommands.registerCommands(table);
    ScanCommands.registerCommands(table);
    new ConnectionCommands(server).registerCommands(table);
    new ClientCommands(server).registerCommands(table);
    server.tracking.registerCommands(table);
    server.transactions.registerCommands(table);
    server.pubSub.registerCommands(table);
    server.scripts.registerCommands(table);
    table.beginGroup("server");
    new ServerCommands(server).registerCommands(table);
    new IntrospectionCommands(table).registerCommands();
    server.storage.registerCommands(table);
    new ConfigCommands(server).registerCommands(table);
    server.monitors.registerCommands(table);
    server.slowLog.registerCommands(table);
  }
}
