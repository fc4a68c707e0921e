<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0"
         xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.isobar</groupId>
    <artifactId>isobar-parent</artifactId>
    <version>0.1.0-SNAPSHOT</version>
    <relativePath>../../pom.xml</relativePath>
  </parent>

  <artifactId>isobar-simulator</artifactId>
  <description>Virtual time, the simulated network, faults and experiments.</description>

  <dependencies>
    <dependency>
      <groupId>dev.isobar</groupId>
      <artifactId>isobar-core</artifactId>
    </dependency>
    <dependency>
      <groupId>dev.isobar</groupId>
      <artifactId>isobar-scenario</artifactId>
    </dependency>
    <dependency>
      <groupId>dev.isobar</groupId>
      <artifactId>isobar-text</artifactId>
    </dependency>
    <dependency>
      <groupId>it.unimi.dsi</groupId>
      <artifactId>fastutil-core</artifactId>
    </dependency>
    <dependency>
      <groupId>dev.isobar</groupId>
      <artifactId>isobar-policies</artifactId>
      <scope>test</scope>
    </dependency>
  </dependencies>

  <profiles>
    <!-- Mutation testing of core, as docs/validation.md describes. It is here because most tests
         of core's machines are small simulations. -->
    <profile>
      <id>mutation</id>
      <properties>
        <mutation.classes>dev.isobar.core.link.*,dev.isobar.core.broker.*,dev.isobar.core.node.*</mutation.classes>
      </properties>
      <build>
        <plugins>
          <plugin>
            <groupId>org.pitest</groupId>
            <artifactId>pitest-maven</artifactId>
            <version>1.30.2</version>
            <dependencies>
              <dependency>
                <groupId>org.pitest</groupId>
                <artifactId>pitest-junit5-plugin</artifactId>
                <version>1.2.3</version>
              </dependency>
            </dependencies>
            <configuration>
              <crossModule>true</crossModule>
              <additionalClasspathElements>
                <element>${project.basedir}/../core/target/test-classes</element>
              </additionalClasspathElements>
              <targetClasses>${mutation.classes}</targetClasses>
              <targetTests>
                <pattern>dev.isobar.core.*Test</pattern>
                <pattern>dev.isobar.simulator.*Test</pattern>
              </targetTests>
              <!-- Each surviving mutant would run these for seconds. -->
              <excludedTestClasses>
                <pattern>dev.isobar.simulator.QueueingTheoryTest</pattern>
                <pattern>dev.isobar.simulator.check.*</pattern>
                <pattern>dev.isobar.simulator.papers.*</pattern>
                <pattern>dev.isobar.simulator.policies.*</pattern>
                <pattern>dev.isobar.simulator.run.*</pattern>
              </excludedTestClasses>
              <jvmArgs>
                <arg>-XX:TieredStopAtLevel=1</arg>
                <arg>-Xmx256m</arg>
              </jvmArgs>
              <outputFormats>HTML,CSV</outputFormats>
            </configuration>
            <executions>
              <execution>
                <phase>test-compile</phase>
                <goals>
                  <goal>mutationCoverage</goal>
                </goals>
              </execution>
            </executions>
          </plugin>
        </plugins>
      </build>
    </profile>
  </profiles>
</project>
