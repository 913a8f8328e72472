package io.seckill.runtime.validation;

import io.seckill.domain.json.Json;
import jakarta.ws.rs.ConstrainedTo;
import jakarta.ws.rs.Consumes;
import jakarta.ws.rs.RuntimeType;
import jakarta.ws.rs.core.Context;
import jakarta.ws.rs.core.MediaType;
import jakarta.ws.rs.core.MultivaluedMap;
import jakarta.ws.rs.ext.MessageBodyReader;
import jakarta.ws.rs.ext.Provider;
import jakarta.ws.rs.ext.Providers;
import java.io.IOException;
import java.io.InputStream;
import java.lang.annotation.Annotation;
import java.lang.reflect.Type;

/** Reads a {@link JsonRequest} body with {@link Json#parseRequest}, whatever its content type. */
@Provider
@ConstrainedTo(RuntimeType.SERVER)
@Consumes({MediaType.APPLICATION_JSON, MediaType.WILDCARD})
public final class JsonRequestReader implements MessageBodyReader<Object> {
  private final Providers providers;

  JsonRequestReader(@Context Providers providers) {
    this.providers = providers;
  }

  @Override
  public boolean isReadable(
      Class<?> type, Type genericType, Annotation[] annotations, MediaType mediaType) {
    return type.isAnnotationPresent(JsonRequest.class);
  }

  @Override
  public Object readFrom(
      Class<Object> type,
      Type genericType,
      Annotation[] annotations,
      MediaType mediaType,
      MultivaluedMap<String, String> headers,
      InputStream stream)
      throws IOException {
    // The gateway has its own reader of byte arrays, which returns a body that is already buffered.
    MediaType bytesType = MediaType.APPLICATION_OCTET_STREAM_TYPE;
    byte[] body =
        providers
            .getMessageBodyReader(byte[].class, byte[].class, annotations, bytesType)
            .readFrom(byte[].class, byte[].class, annotations, bytesType, headers, stream);
    return Json.parseRequest(body, type);
  }
}
