<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>io.fabricbench</groupId>
    <artifactId>fabricbench</artifactId>
    <version>0.5.0</version>
  </parent>

  <artifactId>distribution</artifactId>
  <description>What `serve` starts, the distribution in target/fabricbench, and its archive.</description>

  <properties>
    <archive.skip>false</archive.skip>
  </properties>

  <dependencies>
    <dependency>
      <groupId>io.fabricbench</groupId>
      <artifactId>cli</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>io.fabricbench</groupId>
      <artifactId>gateway-service</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>io.fabricbench</groupId>
      <artifactId>scheduler-service</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>io.fabricbench</groupId>
      <artifactId>results-service</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>io.fabricbench</groupId>
      <artifactId>embedded-database</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>io.fabricbench</groupId>
      <artifactId>emulator-worker</artifactId>
      <version>${project.version}</version>
      <scope>runtime</scope>
    </dependency>
    <dependency>
      <groupId>com.tngtech.archunit</groupId>
      <artifactId>archunit-junit6</artifactId>
      <version>${archunit.version}</version>
      <scope>test</scope>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <artifactId>maven-assembly-plugin</artifactId>
        <executions>
          <execution>
            <id>archive</id>
            <phase>package</phase>
            <goals>
              <goal>single</goal>
            </goals>
            <configuration>
              <descriptors combine.self="override">
                <descriptor>src/main/archive.xml</descriptor>
              </descriptors>
              <finalName>fabricbench-${project.version}</finalName>
              <tarLongFileMode>posix</tarLongFileMode>
              <skipAssembly>${archive.skip}</skipAssembly>
            </configuration>
          </execution>
        </executions>
      </plugin>
    </plugins>
  </build>
</project>
