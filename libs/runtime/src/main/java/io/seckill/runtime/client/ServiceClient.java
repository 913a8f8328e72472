package io.seckill.runtime.client;

import static java.util.Objects.requireNonNull;

import io.seckill.domain.error.Rejection;
import io.seckill.domain.error.RejectionException;
import io.seckill.domain.json.Json;
import io.seckill.runtime.http.BearerHeader;
import io.vertx.core.Future;
import io.vertx.core.Vertx;
import io.vertx.core.buffer.Buffer;
import io.vertx.core.http.HttpClient;
import io.vertx.core.http.HttpClientOptions;
import io.vertx.core.http.HttpClientRequest;
import io.vertx.core.http.HttpClientResponse;
import io.vertx.core.http.HttpHeaders;
import io.vertx.core.http.HttpMethod;
import io.vertx.core.http.PoolOptions;
import io.vertx.core.http.RequestOptions;
import io.vertx.core.net.HostAndPort;
import java.net.HttpURLConnection;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.TimeoutException;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Calls the instances of another service asynchronously, with the service secret and failover.
 * Thread-safe. Off the Buy path, use {@link ServiceClientFactory#createRestClient}.
 */
public final class ServiceClient {
  public static final Duration DEFAULT_TIMEOUT = Duration.ofSeconds(8);

  /** The timeout for requests whose duration depends on the size of a sale, such as an audit. */
  public static final Duration LONG_TIMEOUT = Duration.ofMinutes(2);

  static final Duration CONNECT_TIMEOUT = Duration.ofSeconds(1);
  static final int MAX_CONNECTIONS = 256;
  private static final int MAX_QUEUED_REQUESTS = 4096;
  private static final Duration PROBE_TIMEOUT = Duration.ofSeconds(1);

  /** One request to one instance, with one value of the {@code Authorization} header. */
  interface Attempt<T> {
    Future<T> send(String address, String authorization);
  }

  private final String serviceName;
  private final AffinityLoadBalancer loadBalancer;
  private final List<String> authorizations;
  private final HttpClient httpClient;

  ServiceClient(
      Vertx vertx,
      String serviceName,
      Supplier<Future<List<String>>> discovery,
      List<String> secrets) {
    this.serviceName = serviceName;
    this.authorizations = secrets.stream().map(BearerHeader::format).toList();
    this.loadBalancer =
        new AffinityLoadBalancer(
            discovery,
            address ->
                tryEachSecret(
                    address,
                    createAttempt(
                        HttpMethod.GET, "/q/health/live", null, Void.class, PROBE_TIMEOUT),
                    0));
    this.httpClient =
        vertx.createHttpClient(
            new HttpClientOptions()
                .setConnectTimeout((int) CONNECT_TIMEOUT.toMillis())
                .setMaxWaitQueueSize(MAX_QUEUED_REQUESTS),
            new PoolOptions().setHttp1MaxSize(MAX_CONNECTIONS));
  }

  /**
   * Sends {@code body} as JSON and parses the response. A rejection fails the future unchanged. The
   * request must be idempotent, since it is sent to the next instance after a connection failure. A
   * timeout is not retried, since the instance may still process the request.
   *
   * @param affinityKey calls with the same key go to the same instance while it is up
   */
  public <T> Future<T> sendRequest(
      String affinityKey,
      HttpMethod method,
      String uri,
      @Nullable Object body,
      Class<T> responseType,
      Duration timeout) {
    return sendRequest(affinityKey, createAttempt(method, uri, body, responseType, timeout));
  }

  /**
   * Posts to {@code address}, which need not be discovered, and disconnects after {@code timeout}.
   */
  public <T> Future<T> postToAddress(
      String address, String uri, Object body, Class<T> responseType, Duration timeout) {
    return tryEachSecret(
            address, createAttempt(HttpMethod.POST, uri, body, responseType, timeout), 0)
        .recover(failure -> Future.failedFuture(toUnavailableException(failure)));
  }

  /** Returns an unsent request to the first instance that accepts a connection. */
  public Future<HttpClientRequest> openRequest(
      String affinityKey, HttpMethod method, String uri, Duration timeout) {
    return tryEachInstance(
        affinityKey, address -> connect(address, authorizations.getFirst(), method, uri, timeout));
  }

  public RejectionException toUnavailableException(Throwable cause) {
    return RejectionException.ofUnavailable(serviceName, cause);
  }

  <T> Future<T> sendRequest(String affinityKey, Attempt<T> attempt) {
    return tryEachInstance(affinityKey, address -> tryEachSecret(address, attempt, 0));
  }

  static RuntimeException parseError(int status, byte[] body) {
    return status == HttpURLConnection.HTTP_UNAUTHORIZED
        ? new SecretRejectedException()
        : Json.read(body, Rejection.class).toException();
  }

  private <T> Future<T> tryEachInstance(String affinityKey, Function<String, Future<T>> sender) {
    Function<String, Future<T>> recordingSender =
        address ->
            sender
                .apply(address)
                .onFailure(
                    failure -> {
                      if (!(failure instanceof RejectionException)) {
                        loadBalancer.recordFailure(address);
                      }
                    });
    return loadBalancer
        .listAddresses(affinityKey)
        .compose(
            addresses -> {
              Future<T> result = recordingSender.apply(addresses.getFirst());
              // The first instance is tried again last, since its pooled connection may just have
              // closed.
              for (int i = 1; i <= addresses.size(); i++) {
                String nextAddress = addresses.get(i % addresses.size());
                result =
                    result.recover(
                        failure ->
                            failure instanceof RejectionException
                                    || failure instanceof TimeoutException
                                ? Future.failedFuture(failure)
                                : recordingSender.apply(nextAddress));
              }
              return result;
            })
        .recover(failure -> Future.failedFuture(toUnavailableException(failure)));
  }

  /** During a rotation, an instance may accept only a later one of the secrets. */
  private <T> Future<T> tryEachSecret(String address, Attempt<T> attempt, int secretIndex) {
    return attempt
        .send(address, authorizations.get(secretIndex))
        .recover(
            failure ->
                failure instanceof SecretRejectedException
                        && secretIndex + 1 < authorizations.size()
                    ? tryEachSecret(address, attempt, secretIndex + 1)
                    : Future.failedFuture(failure));
  }

  private <T> Attempt<T> createAttempt(
      HttpMethod method,
      String uri,
      @Nullable Object body,
      Class<T> responseType,
      Duration timeout) {
    Buffer json = body == null ? Buffer.buffer() : Buffer.buffer(Json.toBytes(body));
    return (address, authorization) ->
        connect(address, authorization, method, uri, timeout)
            .compose(
                request ->
                    request
                        .putHeader(HttpHeaders.CONTENT_TYPE, "application/json")
                        .send(json)
                        .compose(response -> readResponse(response, responseType)));
  }

  private Future<HttpClientRequest> connect(
      String address, String authorization, HttpMethod method, String uri, Duration timeout) {
    HostAndPort target = requireNonNull(HostAndPort.parseAuthority(address, 80), address);
    return httpClient.request(
        new RequestOptions()
            .setMethod(method)
            .setHost(target.host())
            .setPort(target.port())
            .setURI(uri)
            .setConnectTimeout(DEFAULT_TIMEOUT.toMillis())
            .setIdleTimeout(timeout.toMillis())
            .putHeader(HttpHeaders.AUTHORIZATION, authorization));
  }

  private static <T> Future<T> readResponse(HttpClientResponse response, Class<T> responseType) {
    return response
        .body()
        .compose(
            body -> {
              if (response.statusCode() >= 300) {
                return Future.failedFuture(parseError(response.statusCode(), body.getBytes()));
              }
              return responseType == Void.class
                  ? Future.succeededFuture()
                  : Future.succeededFuture(Json.read(body.getBytes(), responseType));
            });
  }
}
