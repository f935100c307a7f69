<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>io.fabricbench</groupId>
    <artifactId>fabricbench</artifactId>
    <version>0.5.0</version>
  </parent>

  <artifactId>results-service</artifactId>
  <description>Stores results, uploaded files, measurements and profiles, and serves charts and comparisons.</description>

  <dependencies>
    <dependency>
      <groupId>io.fabricbench</groupId>
      <artifactId>service-runtime</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>io.fabricbench</groupId>
      <artifactId>experiment</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>io.fabricbench</groupId>
      <artifactId>analysis</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>io.fabricbench</groupId>
      <artifactId>comparison</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>org.springframework.boot</groupId>
      <artifactId>spring-boot-starter-data-jpa</artifactId>
    </dependency>
    <dependency>
      <groupId>org.springframework.boot</groupId>
      <artifactId>spring-boot-starter-flyway</artifactId>
    </dependency>
    <dependency>
      <groupId>org.flywaydb</groupId>
      <artifactId>flyway-database-postgresql</artifactId>
      <scope>runtime</scope>
    </dependency>
    <dependency>
      <groupId>org.postgresql</groupId>
      <artifactId>postgresql</artifactId>
      <scope>runtime</scope>
    </dependency>
    <dependency>
      <groupId>io.fabricbench</groupId>
      <artifactId>test-support</artifactId>
      <version>${project.version}</version>
      <scope>test</scope>
    </dependency>
  </dependencies>
</project>
