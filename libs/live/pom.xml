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

  <artifactId>isobar-live</artifactId>
  <description>A live federation in one process, its faults, and replay.</description>

  <dependencies>
    <dependency>
      <groupId>dev.isobar</groupId>
      <artifactId>isobar-client</artifactId>
    </dependency>
    <dependency>
      <groupId>dev.isobar</groupId>
      <artifactId>isobar-simulator</artifactId>
    </dependency>
    <dependency>
      <groupId>dev.isobar</groupId>
      <artifactId>isobar-node-service</artifactId>
    </dependency>
    <dependency>
      <groupId>dev.isobar</groupId>
      <artifactId>isobar-balancer-service</artifactId>
    </dependency>
    <dependency>
      <groupId>dev.isobar</groupId>
      <artifactId>isobar-broker-service</artifactId>
    </dependency>
    <dependency>
      <groupId>com.networknt</groupId>
      <artifactId>json-schema-validator</artifactId>
      <version>3.0.9</version>
      <scope>test</scope>
    </dependency>
  </dependencies>
<profiles>
    <!-- The services' executable jars are not built under -Dquick. -->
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
            <artifactId>maven-surefire-plugin</artifactId>
            <executions>
              <execution>
                <id>try-executable-jars</id>
                <phase>integration-test</phase>
                <goals>
                  <goal>test</goal>
                </goals>
                <configuration>
                  <test>ExecutableJarsIT</test>
                  <systemPropertyVariables>
                    <isobar.version>${project.version}</isobar.version>
                  </systemPropertyVariables>
                </configuration>
              </execution>
            </executions>
          </plugin>
        </plugins>
      </build>
    </profile>
  </profiles>
</project>
