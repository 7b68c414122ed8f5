<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0"
    xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
    xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>org.tolkmt</groupId>
    <artifactId>tolk</artifactId>
    <version>0.1.0-SNAPSHOT</version>
  </parent>

  <artifactId>example-checks</artifactId>
  <description>Gives the example, whose own POM stands alone, the formatter and linters of this build</description>

  <properties>
    <maven.install.skip>true</maven.install.skip>
    <maven.javadoc.skip>true</maven.javadoc.skip>
  </properties>

  <dependencies>
    <dependency>
      <groupId>org.tolkmt</groupId>
      <artifactId>mt-api</artifactId>
    </dependency>
    <dependency>
      <groupId>org.tolkmt</groupId>
      <artifactId>mt-testkit</artifactId>
    </dependency>
  </dependencies>

  <build>
    <sourceDirectory>example/src/main/java</sourceDirectory>
    <testSourceDirectory>example/src/test/java</testSourceDirectory>
    <!-- Outside this folder, where its jar would pass for a plugin. -->
    <directory>../target/example-checks</directory>
    <plugins>
      <plugin>
        <groupId>com.diffplug.spotless</groupId>
        <artifactId>spotless-maven-plugin</artifactId>
        <configuration>
          <java>
            <includes>
              <include>example/src/**/*.java</include>
            </includes>
          </java>
        </configuration>
      </plugin>
    </plugins>
  </build>
</project>
