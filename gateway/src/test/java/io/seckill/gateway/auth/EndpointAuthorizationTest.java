package io.seckill.gateway.auth;

import static org.assertj.core.api.Assertions.assertThat;

import io.quarkus.test.junit.QuarkusTest;
import io.restassured.response.Response;
import io.seckill.gateway.GatewayTestBase;
import io.seckill.runtime.http.Problem;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.HttpMethod;
import jakarta.ws.rs.Path;
import java.io.IOException;
import java.lang.annotation.Annotation;
import java.lang.reflect.Method;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Calls every REST endpoint of the gateway without credentials. */
@QuarkusTest
class EndpointAuthorizationTest extends GatewayTestBase {
  /** Each path parameter is written as "x". */
  private static final Set<String> PUBLIC_ENDPOINTS =
      Set.of(
          "GET /api/sales",
          "GET /api/sales/x",
          "GET /api/sales/x/draw",
          "GET /api/sales/x/interest",
          "POST /api/sales/x/views",
          "GET /api/best-sellers",
          "GET /api/time",
          "GET /api/account/options",
          "POST /api/account",
          "POST /api/account/session",
          "POST /api/account/reset-mail",
          "POST /api/account/reset");

  /** Represents an endpoint whose author omitted the security annotation. */
  @Path("/api/unannotated")
  public static class UnannotatedResource {
    @GET
    public String getContent() {
      return "content";
    }
  }

  @Test
  void rejectsAnonymousRequestsExceptOnPublicEndpoints() throws Exception {
    List<String> endpoints = findEndpoints();

    List<String> notRejected =
        endpoints.stream()
            .filter(endpoint -> sendAnonymousRequest(endpoint).statusCode() != 401)
            .toList();

    assertThat(endpoints).contains("POST /api/sales/x/queue", "DELETE /api/admin/shoppers/x");
    assertThat(notRejected).containsExactlyInAnyOrderElementsOf(PUBLIC_ENDPOINTS);
  }

  @Test
  void deniesAnEndpointWithoutASecurityAnnotation() {
    givenAnonymous().get("/api/unannotated").then().statusCode(401).contentType(Problem.MEDIA_TYPE);
    givenShopper(generateId("shopper"))
        .get("/api/unannotated")
        .then()
        .statusCode(401)
        .contentType(Problem.MEDIA_TYPE);
  }

  private static Response sendAnonymousRequest(String endpoint) {
    String[] methodAndPath = endpoint.split(" ", 2);
    return givenAnonymous()
        .header("Seckill-Csrf", "1")
        .body("{}")
        .request(methodAndPath[0], methodAndPath[1]);
  }

  private static List<String> findEndpoints() throws IOException, ClassNotFoundException {
    java.nio.file.Path classDirectory = java.nio.file.Path.of("target/classes");
    List<String> endpoints = new ArrayList<>();
    try (Stream<java.nio.file.Path> files = Files.walk(classDirectory)) {
      for (String fileName :
          files
              .map(file -> classDirectory.relativize(file).toString())
              .filter(name -> name.endsWith(".class"))
              .toList()) {
        Class<?> type =
            Class.forName(
                fileName.replace(".class", "").replace('/', '.'),
                false,
                EndpointAuthorizationTest.class.getClassLoader());
        if (!type.isInterface() && type.isAnnotationPresent(Path.class)) {
          endpoints.addAll(listEndpoints(type));
        }
      }
    }
    return endpoints;
  }

  private static List<String> listEndpoints(Class<?> resource) {
    List<String> endpoints = new ArrayList<>();
    for (Method method : resource.getDeclaredMethods()) {
      Path methodPath = method.getAnnotation(Path.class);
      String path =
          resource.getAnnotation(Path.class).value()
              + (methodPath == null ? "" : "/" + methodPath.value());
      for (Annotation annotation : method.getAnnotations()) {
        HttpMethod httpMethod = annotation.annotationType().getAnnotation(HttpMethod.class);
        if (httpMethod != null) {
          endpoints.add(httpMethod.value() + " " + path.replaceAll("\\{[^}]*}", "x"));
        }
      }
    }
    return endpoints;
  }
}
