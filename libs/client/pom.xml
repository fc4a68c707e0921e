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

  <artifactId>isobar-client</artifactId>
  <description>The REST API's records, its client and the workload player.</description>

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
      <groupId>tools.jackson.core</groupId>
      <artifactId>jackson-databind</artifactId>
    </dependency>
    <dependency>
      <groupId>io.swagger.core.v3</groupId>
      <artifactId>swagger-annotations-jakarta</artifactId>
      <version>2.2.55</version>
    </dependency>
  </dependencies>
</project>
