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

  <artifactId>isobar-tasks</artifactId>
  <description>Real Java code in jobs, which can move between nodes in mid-method.</description>

  <dependencies>
    <dependency>
      <groupId>dev.isobar</groupId>
      <artifactId>isobar-core</artifactId>
    </dependency>
    <dependency>
      <groupId>net.tascalate.javaflow</groupId>
      <artifactId>net.tascalate.javaflow.api</artifactId>
    </dependency>
    <dependency>
      <groupId>net.tascalate.javaflow</groupId>
      <artifactId>net.tascalate.javaflow.providers.core</artifactId>
    </dependency>
    <dependency>
      <groupId>net.tascalate</groupId>
      <artifactId>net.tascalate.asmx</artifactId>
    </dependency>
    <dependency>
      <groupId>org.slf4j</groupId>
      <artifactId>slf4j-api</artifactId>
    </dependency>
    <dependency>
      <groupId>dev.isobar</groupId>
      <artifactId>isobar-policies</artifactId>
      <scope>test</scope>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <groupId>net.tascalate.javaflow</groupId>
        <artifactId>net.tascalate.javaflow.tools.maven</artifactId>
        <executions>
          <execution>
            <id>instrument</id>
            <phase>process-classes</phase>
            <goals>
              <goal>javaflow-enhance</goal>
            </goals>
            <configuration>
              <includeTestClasses>false</includeTestClasses>
            </configuration>
          </execution>
          <execution>
            <id>instrument-tests</id>
            <phase>process-test-classes</phase>
            <goals>
              <goal>javaflow-enhance</goal>
            </goals>
          </execution>
        </executions>
      </plugin>
    </plugins>
  </build>
</project>
