<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0"
         xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.isobar</groupId>
    <artifactId>isobar-parent</artifactId>
    <version>0.1.0-SNAPSHOT</version>
  </parent>

  <artifactId>isobar-node-service</artifactId>
  <description>Runs one site's node against the wall clock.</description>

  <dependencies>
    <dependency>
      <groupId>dev.isobar</groupId>
      <artifactId>isobar-service-kit</artifactId>
    </dependency>
    <dependency>
      <groupId>dev.isobar</groupId>
      <artifactId>isobar-tasks</artifactId>
    </dependency>
    <!-- Reading a scenario checks the names of its policies. -->
    <dependency>
      <groupId>dev.isobar</groupId>
      <artifactId>isobar-policies</artifactId>
      <scope>runtime</scope>
    </dependency>
  </dependencies>
<build>
    <plugins>
      <plugin>
        <groupId>org.springframework.boot</groupId>
        <artifactId>spring-boot-maven-plugin</artifactId>
        <version>${spring-boot.version}</version>
        <configuration>
          <!-- The plain jar stays the main artifact, which `isobar up` depends on. -->
          <classifier>exec</classifier>
        </configuration>
      </plugin>
    </plugins>
  </build>

  <profiles>
    <!-- target/*-exec.jar, for `java -jar`. Skipped under -Dquick. -->
    <profile>
      <id>executable</id>
      <activation>
        <property>
          <name>!quick</name>
        </property>
      </activation>
      <build>
        <plugins>
          <plugin>
            <groupId>org.springframework.boot</groupId>
            <artifactId>spring-boot-maven-plugin</artifactId>
            <executions>
              <execution>
                <goals>
                  <goal>repackage</goal>
                </goals>
              </execution>
            </executions>
          </plugin>
        </plugins>
      </build>
    </profile>
  </profiles>
</project>
