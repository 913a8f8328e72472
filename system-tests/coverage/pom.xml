<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 http://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>io.seckill</groupId>
    <artifactId>seckill</artifactId>
    <version>0.1.0</version>
    <relativePath>../../pom.xml</relativePath>
  </parent>

  <artifactId>coverage</artifactId>
  <packaging>pom</packaging>
  <description>One coverage report for the module tests of the libraries, the services and the engine</description>

  <dependencies>
    <dependency>
      <groupId>io.seckill</groupId>
      <artifactId>domain</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>io.seckill</groupId>
      <artifactId>runtime</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>io.seckill</groupId>
      <artifactId>redis</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>io.seckill</groupId>
      <artifactId>loadgen</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>io.seckill</groupId>
      <artifactId>gateway</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>io.seckill</groupId>
      <artifactId>inventory-service</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>io.seckill</groupId>
      <artifactId>order-service</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>io.seckill</groupId>
      <artifactId>redis-engine</artifactId>
      <version>${project.version}</version>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <groupId>org.jacoco</groupId>
        <artifactId>jacoco-maven-plugin</artifactId>
        <executions>
          <execution>
            <id>report</id>
            <phase>test</phase>
            <goals>
              <goal>report-aggregate</goal>
            </goals>
            <configuration>
              <outputDirectory>${project.build.directory}/report</outputDirectory>
            </configuration>
          </execution>
        </executions>
      </plugin>
    </plugins>
  </build>
</project>
