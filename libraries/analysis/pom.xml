<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>io.fabricbench</groupId>
    <artifactId>fabricbench</artifactId>
    <version>0.5.0</version>
    <relativePath>../..</relativePath>
  </parent>

  <artifactId>analysis</artifactId>
  <description>Reads benchmark outputs, fits profiles to them and diagnoses slow clusters. Plain Java.</description>

  <properties>
    <argLine>${emulating.argLine}</argLine>
  </properties>

  <dependencies>
    <dependency>
      <groupId>io.fabricbench</groupId>
      <artifactId>experiment</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>org.hipparchus</groupId>
      <artifactId>hipparchus-optim</artifactId>
      <version>${hipparchus.version}</version>
    </dependency>
    <dependency>
      <groupId>org.hipparchus</groupId>
      <artifactId>hipparchus-stat</artifactId>
      <version>${hipparchus.version}</version>
    </dependency>
    <dependency>
      <groupId>io.fabricbench</groupId>
      <artifactId>experiment</artifactId>
      <version>${project.version}</version>
      <type>test-jar</type>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>com.tngtech.archunit</groupId>
      <artifactId>archunit-junit6</artifactId>
      <version>${archunit.version}</version>
      <scope>test</scope>
    </dependency>
  </dependencies>
</project>
