<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>org.springframework.boot</groupId>
    <artifactId>spring-boot-starter-parent</artifactId>
    <version>4.2.0</version>
    <relativePath/>
  </parent>

  <groupId>io.fabricbench</groupId>
  <artifactId>fabricbench</artifactId>
  <version>0.5.0</version>
  <packaging>pom</packaging>
  <name>Fabricbench</name>
  <description>Interconnect benchmarks as a service</description>

  <modules>
    <module>emulator</module>
    <module>libraries/experiment</module>
    <module>libraries/analysis</module>
    <module>libraries/comparison</module>
    <module>libraries/grpc-api</module>
    <module>libraries/embedded-database</module>
    <module>libraries/service-runtime</module>
    <module>testing/test-support</module>
    <module>results-service</module>
    <module>scheduler-service</module>
    <module>emulator-worker</module>
    <module>cli</module>
    <module>web-ui</module>
    <module>gateway-service</module>
    <module>distribution</module>
    <module>testing/system-tests</module>
    <module>testing/benchmarks</module>
  </modules>

  <properties>
    <java.version>17</java.version>
    <!-- For test JVMs. Tests that mostly start servers end before the optimising compiler would repay its work. -->
    <argLine>-XX:+UseSerialGC -XX:TieredStopAtLevel=1</argLine>
    <emulating.argLine>-XX:+UseSerialGC "@${maven.multiModuleProjectDirectory}/distribution/src/main/launchers/lib/emulator.options"</emulating.argLine>
    <archunit.version>1.5.1</archunit.version>
    <hipparchus.version>4.0.3</hipparchus.version>
    <error-prone.version>2.42.0</error-prone.version>
    <failsafe.version>3.3.2</failsafe.version>
    <jqwik.version>1.9.3</jqwik.version>
    <nullaway.version>0.14.4</nullaway.version>
  </properties>

  <dependencies>
    <dependency>
      <groupId>org.jspecify</groupId>
      <artifactId>jspecify</artifactId>
    </dependency>
    <dependency>
      <groupId>org.junit.jupiter</groupId>
      <artifactId>junit-jupiter</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>org.assertj</groupId>
      <artifactId>assertj-core</artifactId>
      <scope>test</scope>
    </dependency>
  </dependencies>

  <build>
    <pluginManagement>
      <plugins>
        <!-- The distribution keeps all jars in one folder, and each module's manifest names its own class path there. -->
        <plugin>
          <artifactId>maven-jar-plugin</artifactId>
          <configuration>
            <archive>
              <manifest>
                <addClasspath>true</addClasspath>
                <classpathLayoutType>custom</classpathLayoutType>
                <customClasspathLayout>$${artifact.groupId}.$${artifact.artifactId}$${dashClassifier?}.jar</customClasspathLayout>
              </manifest>
            </archive>
          </configuration>
        </plugin>
        <plugin>
          <artifactId>maven-assembly-plugin</artifactId>
          <configuration>
            <descriptors>
              <descriptor>${maven.multiModuleProjectDirectory}/distribution/src/main/assembly.xml</descriptor>
            </descriptors>
            <finalName>fabricbench</finalName>
            <appendAssemblyId>false</appendAssemblyId>
            <attach>false</attach>
          </configuration>
          <executions>
            <execution>
              <phase>package</phase>
              <goals>
                <goal>single</goal>
              </goals>
            </execution>
          </executions>
        </plugin>
        <plugin>
          <groupId>com.diffplug.spotless</groupId>
          <artifactId>spotless-maven-plugin</artifactId>
          <version>3.11.0</version>
          <configuration>
            <java>
              <palantirJavaFormat>
                <version>2.103.0</version>
              </palantirJavaFormat>
            </java>
          </configuration>
        </plugin>
      </plugins>
    </pluginManagement>
  </build>

  <profiles>
    <!-- On unless -Dquick is given, as the launcher's build does. -->
    <profile>
      <id>lint</id>
      <activation>
        <property>
          <name>!quick</name>
        </property>
      </activation>
      <properties>
        <error-prone.options>-Xplugin:ErrorProne -XepExcludedPaths:.*/target/generated-.*</error-prone.options>
      </properties>
      <build>
        <plugins>
          <plugin>
            <groupId>com.diffplug.spotless</groupId>
            <artifactId>spotless-maven-plugin</artifactId>
            <executions>
              <execution>
                <phase>validate</phase>
                <goals>
                  <goal>check</goal>
                </goals>
              </execution>
            </executions>
          </plugin>
          <plugin>
            <artifactId>maven-compiler-plugin</artifactId>
            <configuration>
              <failOnWarning>true</failOnWarning>
              <compilerArgs>
                <arg>-XDcompilePolicy=simple</arg>
                <arg>--should-stop=ifError=FLOW</arg>
              </compilerArgs>
              <annotationProcessorPaths combine.children="append">
                <path>
                  <groupId>com.google.errorprone</groupId>
                  <artifactId>error_prone_core</artifactId>
                  <version>${error-prone.version}</version>
                </path>
                <path>
                  <groupId>com.uber.nullaway</groupId>
                  <artifactId>nullaway</artifactId>
                  <version>${nullaway.version}</version>
                </path>
              </annotationProcessorPaths>
            </configuration>
            <executions>
              <execution>
                <id>default-compile</id>
                <configuration>
                  <compilerArgs combine.children="append">
                    <arg>${error-prone.options} -Xep:NullAway:ERROR -XepOpt:NullAway:OnlyNullMarked=true -Xep:RequireExplicitNullMarking:ERROR -XepOpt:NullAway:ExternalInitAnnotations=jakarta.persistence.Entity,jakarta.persistence.Embeddable -XepOpt:NullAway:ExcludedFieldAnnotations=picocli.CommandLine.Option,picocli.CommandLine.Parameters,picocli.CommandLine.Mixin,picocli.CommandLine.Spec,picocli.CommandLine.ParentCommand</arg>
                  </compilerArgs>
                </configuration>
              </execution>
              <execution>
                <id>default-testCompile</id>
                <configuration>
                  <compilerArgs combine.children="append">
                    <arg>${error-prone.options} -Xep:NullAway:OFF -Xep:RequireExplicitNullMarking:OFF</arg>
                  </compilerArgs>
                </configuration>
              </execution>
            </executions>
          </plugin>
        </plugins>
      </build>
    </profile>
  </profiles>
</project>
