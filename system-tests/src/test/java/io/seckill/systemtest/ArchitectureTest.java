package io.seckill.systemtest;

import static com.tngtech.archunit.base.DescribedPredicate.describe;
import static com.tngtech.archunit.base.DescribedPredicate.not;
import static com.tngtech.archunit.core.domain.JavaCall.Predicates.target;
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.belongToAnyOf;
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.resideInAPackage;
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.resideInAnyPackage;
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.resideOutsideOfPackages;
import static com.tngtech.archunit.core.domain.properties.HasName.Predicates.nameMatching;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.classes;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.domain.JavaMethod;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import io.seckill.harness.ProjectPaths;
import io.seckill.redis.keys.SaleKeys;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The boundaries between the modules, and within them. A rule that matches no class fails. */
final class ArchitectureTest {
  private static final String DECISION_PACKAGE = "io.seckill.inventory.decision..";
  private static final List<String> PRODUCT_MODULES =
      List.of(
          "libs/domain",
          "libs/runtime",
          "libs/redis",
          "libs/loadgen",
          "gateway",
          "inventory-service",
          "order-service",
          "redis-engine",
          "infra");
  private static final JavaClasses PRODUCT_CLASSES =
      new ClassFileImporter()
          .importPaths(
              PRODUCT_MODULES.stream()
                  .map(module -> ProjectPaths.ROOT.resolve(module + "/target/classes"))
                  .toList());

  /** The sale's single writer, which may use any key. */
  private static final String SALE_WRITER_PACKAGE = "io.seckill.inventory.processor";

  /** {@code SaleReader} and its parts, which may read any key. */
  private static final String SALE_READER_PACKAGE = "io.seckill.redis.sale";

  /**
   * The only other classes that may use a sale's keys, with the {@link SaleKeys} methods of each.
   */
  private static final Map<String, Set<String>> KEYS_BY_OWNER =
      Map.of(
          "WaitingRoomLog", Set.of("waitingRoomLog", "waitingRoomLogVersion", "head"),
          "ProductDetailsCache", Set.of("product", "productRefillLease"),
          "DataLossMonitor", Set.of("verifiedRunId", "head"),
          "OutboxRelay", Set.of("outbox"));

  @ParameterizedTest
  @CsvSource({
    "domain, domain",
    "loadgen, loadgen",
    "engine, engine",
    "runtime, domain",
    "redis, domain runtime",
    "gateway, domain runtime redis loadgen",
    "inventory, domain runtime redis",
    "orders, domain runtime redis",
    "launcher, engine loadgen runtime.concurrent"
  })
  void aModuleDependsOnlyOnItsLibraries(String module, String libraries) {
    String[] allowedPackages =
        Stream.of((module + " " + libraries).split(" ", -1))
            .map(ArchitectureTest::toPackagePattern)
            .toArray(String[]::new);
    noClasses()
        .that()
        .resideInAPackage(toPackagePattern(module))
        .should()
        .dependOnClassesThat(
            resideInAPackage("io.seckill..").and(resideOutsideOfPackages(allowedPackages)))
        .check(PRODUCT_CLASSES);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "domain",
        "runtime",
        "redis",
        "gateway",
        "inventory",
        "orders",
        "engine",
        "launcher"
      })
  void aModuleHasNoPackageCycle(String module) {
    slices()
        .matching("io.seckill." + module + ".(**)")
        .should()
        .beFreeOfCycles()
        .check(PRODUCT_CLASSES);
  }

  @Test
  void theDomainUsesNoFramework() {
    classes()
        .that()
        .resideInAPackage(toPackagePattern("domain"))
        .should()
        .onlyDependOnClassesThat()
        .resideInAnyPackage(
            "io.seckill.domain..",
            "java..",
            "com.fasterxml.jackson..",
            "org.jspecify..",
            "org.eclipse.microprofile.openapi.annotations..")
        .check(PRODUCT_CLASSES);
  }

  @Test
  void theGatewayHasNoSql() {
    noClasses()
        .that()
        .resideInAPackage(toPackagePattern("gateway"))
        .should()
        .dependOnClassesThat()
        .resideInAnyPackage(
            "java.sql..",
            "javax.sql..",
            "jakarta.persistence..",
            "org.hibernate",
            "org.hibernate.query..",
            "org.postgresql..",
            "io.agroal..")
        .check(PRODUCT_CLASSES);
  }

  @Test
  void onlyTheWriterTheReaderAndTheListedOwnersUseASalesKeys() {
    Map<String, Set<String>> keysByClass = new HashMap<>();
    for (JavaMethod keyMethod : PRODUCT_CLASSES.get(SaleKeys.class).getMethods()) {
      for (var access : keyMethod.getAccessesToSelf()) {
        JavaClass caller = access.getOriginOwner();
        if (!keyMethod.getName().equals("saleId")
            && !caller.isEquivalentTo(SaleKeys.class)
            && !Set.of(SALE_WRITER_PACKAGE, SALE_READER_PACKAGE)
                .contains(caller.getPackageName())) {
          keysByClass
              .computeIfAbsent(caller.getSimpleName(), name -> new HashSet<>())
              .add(keyMethod.getName());
        }
      }
    }
    assertThat(keysByClass).isEqualTo(KEYS_BY_OWNER);
  }

  @Test
  void theSaleReaderSendsNoWriteCommand() {
    Set<String> readCommands =
        Set.of(
            "GET",
            "EXISTS",
            "HGET",
            "HMGET",
            "HEXISTS",
            "HKEYS",
            "HLEN",
            "SMEMBERS",
            "LRANGE",
            "LINDEX",
            "LLEN",
            "ZRANK");
    noClasses()
        .that()
        .resideInAPackage(SALE_READER_PACKAGE)
        .should()
        .accessFieldWhere(
            describe(
                "a Redis command that may write",
                access ->
                    access.getTargetOwner().getName().equals("io.vertx.redis.client.Command")
                        && !readCommands.contains(access.getName())))
        .check(PRODUCT_CLASSES);
  }

  @Test
  void theStateMachineDoesNoInputOrOutput() {
    var valueClasses =
        resideInAnyPackage(
            DECISION_PACKAGE,
            "io.seckill.domain..",
            "java.lang",
            "java.lang.invoke",
            "java.lang.runtime",
            "java.util",
            "java.util.function",
            "java.util.stream",
            "org.jspecify..",
            "com.fasterxml.jackson.annotation");
    noClasses()
        .that()
        .resideInAPackage(DECISION_PACKAGE)
        .should()
        .dependOnClassesThat(
            not(valueClasses).or(belongToAnyOf(System.class, Thread.class, Runtime.class)))
        .check(PRODUCT_CLASSES);
  }

  @Test
  void theStateMachineUsesNoClockOrRandomness() {
    noClasses()
        .that()
        .resideInAPackage(DECISION_PACKAGE)
        .should()
        .dependOnClassesThat(
            resideInAPackage("java.time..")
                .or(belongToAnyOf(Random.class, SplittableRandom.class, java.util.Date.class)))
        .orShould()
        .callMethodWhere(target(nameMatching("currentTimeMillis|nanoTime|random.*")))
        .check(PRODUCT_CLASSES);
  }

  @Test
  void theServicesReadTheWallClockThroughAnInjectedClock() {
    noClasses()
        .that()
        .resideInAnyPackage(
            toPackagePattern("gateway"), toPackagePattern("inventory"), toPackagePattern("orders"))
        .should()
        .callMethod(System.class, "currentTimeMillis")
        .orShould()
        .callMethod(Instant.class, "now")
        .check(PRODUCT_CLASSES);
  }

  @Test
  void exceptionNamesEndInException() {
    classes()
        .that()
        .areAssignableTo(Exception.class)
        .should()
        .haveSimpleNameEndingWith("Exception")
        .check(PRODUCT_CLASSES);
  }

  @Test
  void topLevelClassNamesAreUnique() throws IOException {
    List<String> fileNames = new ArrayList<>();
    for (String module :
        Stream.concat(
                PRODUCT_MODULES.stream(),
                Stream.of("load-tests", "load-tests/baselines", "system-tests"))
            .toList()) {
      try (Stream<Path> files = Files.walk(ProjectPaths.ROOT.resolve(module + "/src"))) {
        files
            .map(file -> file.getFileName().toString())
            .filter(name -> name.matches("[A-Z].*\\.java"))
            .forEach(fileNames::add);
      }
    }
    assertThat(fileNames.stream().filter(name -> Collections.frequency(fileNames, name) > 1))
        .isEmpty();
  }

  private static String toPackagePattern(String module) {
    return "io.seckill." + module + "..";
  }
}
