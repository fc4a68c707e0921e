<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0"
         xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <groupId>example</groupId>
  <artifactId>home-first</artifactId>
  <version>1.0-SNAPSHOT</version>
  <description>A policy plugin for Isobar, and a study of it.</description>

  <properties>
    <maven.compiler.release>17</maven.compiler.release>
    <project.build.sourceEncoding>UTF-8</project.build.sourceEncoding>
    <isobar.version>0.1.0-SNAPSHOT</isobar.version>
  </properties>

  <dependencies>
    <!-- All that the plugin needs. Isobar supplies it when it loads the jar. -->
    <dependency>
      <groupId>dev.isobar</groupId>
      <artifactId>isobar-policy-api</artifactId>
      <version>${isobar.version}</version>
      <scope>provided</scope>
    </dependency>
    <!-- Only for the study in src/test. -->
    <dependency>
      <groupId>dev.isobar</groupId>
      <artifactId>isobar-reports</artifactId>
      <version>${isobar.version}</version>
      <scope>test</scope>
    </dependency>
  </dependencies>

  <build>
    <finalName>home-first</finalName>
    <plugins>
      <plugin>
        <artifactId>maven-compiler-plugin</artifactId>
        <version>3.16.0</version>
      </plugin>
      <!-- `mvn package exec:java` runs the study. -->
      <plugin>
        <groupId>org.codehaus.mojo</groupId>
        <artifactId>exec-maven-plugin</artifactId>
        <version>3.6.4</version>
        <configuration>
          <mainClass>example.HomeFirstStudy</mainClass>
          <classpathScope>test</classpathScope>
          <arguments>
            <argument>${project.build.directory}/report</argument>
          </arguments>
        </configuration>
      </plugin>
    </plugins>
  </build>
</project>
