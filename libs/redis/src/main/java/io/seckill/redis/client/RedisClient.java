package io.seckill.redis.client;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.seckill.domain.json.Json;
import io.seckill.redis.keys.SaleKeys;
import io.seckill.runtime.concurrent.Futures;
import io.vertx.core.Future;
import io.vertx.redis.client.Command;
import io.vertx.redis.client.Redis;
import io.vertx.redis.client.RedisConnection;
import io.vertx.redis.client.Request;
import io.vertx.redis.client.Response;
import jakarta.inject.Singleton;
import java.util.Arrays;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * The client for our engine or any Redis. Every call has a timeout, and fails with an {@code
 * UNAVAILABLE} rejection. Thread-safe.
 */
@Singleton
public final class RedisClient {

  private final Redis redis;
  private final SharedRedisConnection connection;

  public RedisClient(Redis redis) {
    this.redis = redis;
    this.connection = new SharedRedisConnection(redis);
  }

  /**
   * Returns a client with its own connection, for blocking commands. The caller must {@link
   * #releaseConnection} it.
   */
  public RedisClient createDedicatedClient() {
    return new RedisClient(redis);
  }

  public void releaseConnection() {
    connection.release();
  }

  /** Builds a request. An argument that is not a byte array is sent as its string form. */
  public static Request buildRequest(Command command, Object... arguments) {
    return appendArguments(Request.cmd(command), Arrays.asList(arguments));
  }

  public static Request appendArguments(Request request, Collection<?> arguments) {
    for (Object argument : arguments) {
      request.arg(argument instanceof byte[] bytes ? bytes : argument.toString().getBytes(UTF_8));
    }
    return request;
  }

  /** The future holds null for a nil reply. */
  public Future<Response> send(Command command, Object... arguments) {
    return send(buildRequest(command, arguments));
  }

  public Future<Response> send(Request request) {
    return connection.executeCall(pooledConnection -> pooledConnection.send(request));
  }

  /** Sends {@code requests} in one round trip. On Cluster, their keys must share a slot. */
  public Future<List<Response>> sendPipeline(List<Request> requests) {
    return requests.isEmpty()
        ? Future.succeededFuture(List.of())
        : connection.executeCall(pooledConnection -> pooledConnection.batch(requests));
  }

  public Future<Response> runScript(LuaScript script, List<String> keys, List<?> arguments) {
    return connection.executeCall(
        pooledConnection ->
            pooledConnection
                .send(buildEvalRequest(Command.EVALSHA, script.sha1(), keys, arguments))
                .recover(
                    failure ->
                        String.valueOf(failure.getMessage()).startsWith("NOSCRIPT")
                            ? pooledConnection.send(buildEvalRequest(script, keys, arguments))
                            : Future.failedFuture(failure)));
  }

  /**
   * Tells gateways to invalidate their cached state of {@code saleId}. Asynchronous; the message
   * may be lost.
   */
  public void publishInvalidation(String saleId) {
    send(Command.PUBLISH, SaleKeys.INVALIDATION_CHANNEL, saleId);
  }

  /**
   * Passes a hash to {@code pageConsumer} in pages, and blocks until done. A field may be passed
   * more than once.
   */
  public void scanHash(String hashKey, Consumer<Map<String, Response>> pageConsumer) {
    String cursor = "0";
    do {
      Response reply = Futures.await(send(Command.HSCAN, hashKey, cursor, "COUNT", 500));
      Response pairs = reply.get(1);
      Map<String, Response> page = new HashMap<>();
      for (int i = 0; i < pairs.size(); i += 2) {
        page.put(pairs.get(i).toString(), pairs.get(i + 1));
      }
      if (!page.isEmpty()) {
        pageConsumer.accept(page);
      }
      cursor = reply.get(0).toString();
    } while (!cursor.equals("0"));
  }

  /** Opens an unshared connection, as a subscriber needs. */
  public Future<RedisConnection> connect() {
    return redis.connect();
  }

  public static List<String> toStrings(Response array) {
    return array.stream().map(Response::toString).toList();
  }

  /** Converts the reply of {@code HGETALL} for a hash of integers. */
  public static Map<String, Long> toLongMap(Response hash) {
    Map<String, Long> valuesByField = new HashMap<>();
    if (hash.size() > 0) {
      hash.getKeys().forEach(field -> valuesByField.put(field, hash.get(field).toLong()));
    }
    return valuesByField;
  }

  public static <T> @Nullable T parseJson(@Nullable Response value, Class<T> type) {
    return value == null ? null : Json.read(value.toBytes(), type);
  }

  /** Converts the reply of {@code TIME} to epoch milliseconds. */
  public static long toEpochMillis(Response time) {
    return time.get(0).toLong() * 1000 + time.get(1).toLong() / 1000;
  }

  /**
   * Builds an {@code EVAL} request, for a pipeline, in which {@code NOSCRIPT} cannot be detected.
   */
  public static Request buildEvalRequest(LuaScript script, List<String> keys, List<?> arguments) {
    return buildEvalRequest(Command.EVAL, script.source(), keys, arguments);
  }

  private static Request buildEvalRequest(
      Command command, String script, List<String> keys, List<?> arguments) {
    return appendArguments(
        appendArguments(buildRequest(command, script, keys.size()), keys), arguments);
  }
}
