<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>io.fabricbench</groupId>
    <artifactId>fabricbench</artifactId>
    <version>0.5.0</version>
  </parent>

  <artifactId>web-ui</artifactId>
  <name>Fabricbench dashboard</name>
  <description>The dashboard's built files, under static/</description>

  <properties>
    <web.lint.skip>false</web.lint.skip>
    <web.tests.skip>false</web.tests.skip>
  </properties>

  <build>
    <plugins>
      <plugin>
        <groupId>org.codehaus.mojo</groupId>
        <artifactId>exec-maven-plugin</artifactId>
        <version>3.6.4</version>
        <configuration>
          <executable>npm</executable>
        </configuration>
        <executions>
          <execution>
            <id>npm-ci</id>
            <phase>initialize</phase>
            <goals>
              <goal>exec</goal>
            </goals>
            <configuration>
              <commandlineArgs>run --silent if-changed dependencies</commandlineArgs>
            </configuration>
          </execution>
          <execution>
            <id>npm-build</id>
            <phase>compile</phase>
            <goals>
              <goal>exec</goal>
            </goals>
            <configuration>
              <commandlineArgs>run --silent if-changed build</commandlineArgs>
            </configuration>
          </execution>
          <execution>
            <id>npm-lint</id>
            <phase>compile</phase>
            <goals>
              <goal>exec</goal>
            </goals>
            <configuration>
              <skip>${web.lint.skip}</skip>
              <commandlineArgs>run --silent if-changed lint</commandlineArgs>
            </configuration>
          </execution>
          <execution>
            <id>npm-test</id>
            <phase>test</phase>
            <goals>
              <goal>exec</goal>
            </goals>
            <configuration>
              <skip>${web.tests.skip}</skip>
              <commandlineArgs>run --silent test</commandlineArgs>
            </configuration>
          </execution>
        </executions>
      </plugin>
    </plugins>
  </build>

  <profiles>
    <profile>
      <id>web-quick</id>
      <activation>
        <property>
          <name>quick</name>
        </property>
      </activation>
      <properties>
        <web.lint.skip>true</web.lint.skip>
      </properties>
    </profile>
    <profile>
      <id>web-skip-tests</id>
      <activation>
        <property>
          <name>skipTests</name>
          <value>true</value>
        </property>
      </activation>
      <properties>
        <web.tests.skip>true</web.tests.skip>
      </properties>
    </profile>
    <profile>
      <id>web-maven-test-skip</id>
      <activation>
        <property>
          <name>maven.test.skip</name>
          <value>true</value>
        </property>
      </activation>
      <properties>
        <web.tests.skip>true</web.tests.skip>
      </properties>
    </profile>
    <!-- -Dtest names Java classes, so whoever gives it does not want Vitest. -->
    <profile>
      <id>web-named-java-tests</id>
      <activation>
        <property>
          <name>test</name>
        </property>
      </activation>
      <properties>
        <web.tests.skip>true</web.tests.skip>
      </properties>
    </profile>
  </profiles>
</project>
