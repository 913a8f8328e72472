package io.seckill.runtime.http;

import com.fasterxml.jackson.databind.ObjectMapper;
import io.seckill.domain.json.Json;
import jakarta.enterprise.inject.Produces;
import jakarta.inject.Singleton;

/** Makes Quarkus use {@link Json#MAPPER}. */
@Singleton
final class ObjectMapperProducer {
  @Produces
  @Singleton
  ObjectMapper produceMapper() {
    return Json.MAPPER;
  }
}
