package io.seckill.runtime.client;

import com.github.benmanes.caffeine.cache.Caffeine;
import com.github.benmanes.caffeine.cache.LoadingCache;
import io.quarkus.rest.client.reactive.QuarkusRestClientBuilder;
import io.seckill.runtime.concurrent.Futures;
import io.vertx.core.Future;
import io.vertx.core.Promise;
import jakarta.ws.rs.ProcessingException;
import jakarta.ws.rs.client.ClientRequestFilter;
import jakarta.ws.rs.core.Response;
import java.io.Closeable;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.lang.reflect.InvocationHandler;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Proxy;
import java.net.URI;
import java.time.Duration;
import java.util.concurrent.TimeUnit;
import org.eclipse.microprofile.rest.client.ext.ResponseExceptionMapper;
import org.jboss.resteasy.reactive.client.api.QuarkusRestClientProperties;
import org.jspecify.annotations.Nullable;

/**
 * Runs the calls of a Quarkus REST client through {@link ServiceClient}'s failover and secret
 * rotation, which Stork's load balancers do not provide.
 */
final class FailoverRestClient<T> implements InvocationHandler {
  /** Longer than any call, so that the client of a removed instance is idle when it is closed. */
  private static final Duration CLIENT_IDLE_TTL = Duration.ofMinutes(30);

  private record Target(String address, String authorization) {}

  private static final class ProblemResponseMapper
      implements ResponseExceptionMapper<RuntimeException> {
    @Override
    public RuntimeException toThrowable(Response response) {
      return ServiceClient.parseError(
          response.getStatus(),
          response.hasEntity() ? response.readEntity(byte[].class) : new byte[0]);
    }
  }

  private final ServiceClient serviceClient;
  private final LoadingCache<Target, T> clients;

  private FailoverRestClient(ServiceClient serviceClient, Class<T> api, Duration timeout) {
    this.serviceClient = serviceClient;
    this.clients =
        Caffeine.newBuilder()
            .expireAfterAccess(CLIENT_IDLE_TTL)
            .<Target, T>removalListener((target, client, cause) -> closeClient(client))
            .build(target -> buildClient(target, api, timeout));
  }

  static <T> T create(ServiceClient serviceClient, Class<T> api, Duration timeout) {
    return api.cast(
        Proxy.newProxyInstance(
            api.getClassLoader(),
            new Class<?>[] {api},
            new FailoverRestClient<>(serviceClient, api, timeout)));
  }

  @Override
  public @Nullable Object invoke(Object proxy, Method method, Object @Nullable [] arguments)
      throws Throwable {
    if (method.getDeclaringClass() == Object.class) {
      return method.invoke(this, arguments);
    }
    if (method.isDefault()) {
      return InvocationHandler.invokeDefault(proxy, method, arguments);
    }
    String affinityKey =
        arguments != null && arguments[0] instanceof String id ? id : method.getName();
    return Futures.await(
        serviceClient.sendRequest(
            affinityKey,
            (address, authorization) ->
                invokeAsync(new Target(address, authorization), method, arguments)));
  }

  /** The REST client blocks, and failover callbacks may run on an event loop. */
  private Future<Object> invokeAsync(Target target, Method method, Object @Nullable [] arguments) {
    Promise<Object> result = Promise.promise();
    Thread.startVirtualThread(
        () -> {
          try {
            result.complete(method.invoke(clients.get(target), arguments));
          } catch (Throwable failure) {
            result.fail(unwrapFailure(failure));
          }
        });
    return result.future();
  }

  private static Throwable unwrapFailure(Throwable failure) {
    Throwable cause = failure.getCause();
    return cause != null
            && (failure instanceof InvocationTargetException
                || failure instanceof ProcessingException)
        ? unwrapFailure(cause)
        : failure;
  }

  private static <T> T buildClient(Target target, Class<T> api, Duration timeout) {
    return QuarkusRestClientBuilder.newBuilder()
        .baseUri(URI.create("http://" + target.address()))
        .connectTimeout(ServiceClient.CONNECT_TIMEOUT.toMillis(), TimeUnit.MILLISECONDS)
        .readTimeout(timeout.toMillis(), TimeUnit.MILLISECONDS)
        .property(QuarkusRestClientProperties.CONNECTION_POOL_SIZE, ServiceClient.MAX_CONNECTIONS)
        .register(
            (ClientRequestFilter)
                request -> request.getHeaders().putSingle("Authorization", target.authorization()))
        .register(new ProblemResponseMapper())
        .build(api);
  }

  private static void closeClient(@Nullable Object client) {
    try {
      if (client instanceof Closeable closeable) {
        closeable.close();
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
