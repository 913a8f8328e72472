package io.seckill.gateway.http;

import io.vertx.ext.web.RoutingContext;
import jakarta.ws.rs.ConstrainedTo;
import jakarta.ws.rs.RuntimeType;
import jakarta.ws.rs.core.MediaType;
import jakarta.ws.rs.core.MultivaluedMap;
import jakarta.ws.rs.ext.Provider;
import java.io.InputStream;
import java.lang.annotation.Annotation;
import java.lang.reflect.Type;
import org.jboss.resteasy.reactive.server.core.CurrentRequestManager;
import org.jboss.resteasy.reactive.server.core.ResteasyReactiveRequestContext;
import org.jboss.resteasy.reactive.server.spi.ResteasyReactiveResourceInfo;
import org.jboss.resteasy.reactive.server.spi.ServerMessageBodyReader;
import org.jboss.resteasy.reactive.server.spi.ServerRequestContext;

/** Gives Quarkus REST the body that {@link BodyBufferingHandler} has read. */
@Provider
@ConstrainedTo(RuntimeType.SERVER)
public final class BufferedBodyReader implements ServerMessageBodyReader<byte[]> {
  @Override
  public byte[] readFrom(
      Class<byte[]> type, Type genericType, MediaType mediaType, ServerRequestContext context) {
    return getBody((ResteasyReactiveRequestContext) context);
  }

  @Override
  public byte[] readFrom(
      Class<byte[]> type,
      Type genericType,
      Annotation[] annotations,
      MediaType mediaType,
      MultivaluedMap<String, String> headers,
      InputStream stream) {
    return getBody(CurrentRequestManager.get());
  }

  @Override
  public boolean isReadable(
      Class<?> type, Type genericType, ResteasyReactiveResourceInfo resource, MediaType mediaType) {
    return true;
  }

  @Override
  public boolean isReadable(
      Class<?> type, Type genericType, Annotation[] annotations, MediaType mediaType) {
    return true;
  }

  private static byte[] getBody(ResteasyReactiveRequestContext context) {
    return BodyBufferingHandler.getBody(context.serverRequest().unwrap(RoutingContext.class));
  }
}
