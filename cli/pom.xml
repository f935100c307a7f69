<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>io.fabricbench</groupId>
    <artifactId>fabricbench</artifactId>
    <version>0.5.0</version>
  </parent>

  <artifactId>cli</artifactId>
  <description>The fabricbench command. It loads no Spring.</description>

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
      <groupId>info.picocli</groupId>
      <artifactId>picocli</artifactId>
      <version>4.7.7</version>
    </dependency>
    <dependency>
      <groupId>dev.failsafe</groupId>
      <artifactId>failsafe</artifactId>
      <version>${failsafe.version}</version>
    </dependency>
    <dependency>
      <groupId>com.tngtech.archunit</groupId>
      <artifactId>archunit-junit6</artifactId>
      <version>${archunit.version}</version>
      <scope>test</scope>
    </dependency>
  </dependencies>

  <build>
    <resources>
      <resource>
        <directory>src/main/resources</directory>
        <filtering>true</filtering>
      </resource>
    </resources>
    <plugins>
      <plugin>
        <artifactId>maven-surefire-plugin</artifactId>
        <configuration>
          <systemPropertyVariables>
            <fabricbench.home>${project.basedir}/..</fabricbench.home>
          </systemPropertyVariables>
        </configuration>
      </plugin>
      <plugin>
        <artifactId>maven-assembly-plugin</artifactId>
      </plugin>
    </plugins>
  </build>
</project>
