<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0"
    xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
    xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <groupId>org.tolkmt</groupId>
  <artifactId>mt-bom</artifactId>
  <version>0.1.0-SNAPSHOT</version>
  <packaging>pom</packaging>
  <description>The versions of Tolk's modules</description>

  <licenses>
    <license>
      <name>Apache-2.0</name>
      <url>https://www.apache.org/licenses/LICENSE-2.0.txt</url>
    </license>
  </licenses>

  <properties>
    <!-- Not project.version, for a distribution inherits this and may have a version of its own. -->
    <tolk.version>0.1.0-SNAPSHOT</tolk.version>
    <tolk.archive>zip</tolk.archive>
    <project.build.sourceEncoding>UTF-8</project.build.sourceEncoding>
    <!-- Stages are named by a hash of their jars, so the same source must give the same jar. -->
    <project.build.outputTimestamp>2027-01-01T00:00:00Z</project.build.outputTimestamp>
  </properties>

  <dependencyManagement>
    <dependencies>
      <dependency>
        <groupId>org.tolkmt</groupId>
        <artifactId>mt-api</artifactId>
        <version>${tolk.version}</version>
      </dependency>
      <dependency>
        <groupId>org.tolkmt</groupId>
        <artifactId>mt-core</artifactId>
        <version>${tolk.version}</version>
      </dependency>
      <dependency>
        <groupId>org.tolkmt</groupId>
        <artifactId>mt-text</artifactId>
        <version>${tolk.version}</version>
      </dependency>
      <dependency>
        <groupId>org.tolkmt</groupId>
        <artifactId>mt-align</artifactId>
        <version>${tolk.version}</version>
      </dependency>
      <dependency>
        <groupId>org.tolkmt</groupId>
        <artifactId>mt-phrase</artifactId>
        <version>${tolk.version}</version>
      </dependency>
      <dependency>
        <groupId>org.tolkmt</groupId>
        <artifactId>mt-lm</artifactId>
        <version>${tolk.version}</version>
      </dependency>
      <dependency>
        <groupId>org.tolkmt</groupId>
        <artifactId>mt-decoder</artifactId>
        <version>${tolk.version}</version>
      </dependency>
      <dependency>
        <groupId>org.tolkmt</groupId>
        <artifactId>mt-eval</artifactId>
        <version>${tolk.version}</version>
      </dependency>
      <dependency>
        <groupId>org.tolkmt</groupId>
        <artifactId>mt-tuning</artifactId>
        <version>${tolk.version}</version>
      </dependency>
      <dependency>
        <groupId>org.tolkmt</groupId>
        <artifactId>mt-pipeline</artifactId>
        <version>${tolk.version}</version>
      </dependency>
      <dependency>
        <groupId>org.tolkmt</groupId>
        <artifactId>mt-experiment</artifactId>
        <version>${tolk.version}</version>
      </dependency>
      <dependency>
        <groupId>org.tolkmt</groupId>
        <artifactId>mt-cli</artifactId>
        <version>${tolk.version}</version>
      </dependency>
      <dependency>
        <groupId>org.tolkmt</groupId>
        <artifactId>mt-documents</artifactId>
        <version>${tolk.version}</version>
      </dependency>
      <dependency>
        <groupId>org.tolkmt</groupId>
        <artifactId>mt-server</artifactId>
        <version>${tolk.version}</version>
      </dependency>
      <dependency>
        <groupId>org.tolkmt</groupId>
        <artifactId>mt-neural</artifactId>
        <version>${tolk.version}</version>
      </dependency>
      <dependency>
        <groupId>org.tolkmt</groupId>
        <artifactId>mt-testkit</artifactId>
        <version>${tolk.version}</version>
        <scope>test</scope>
      </dependency>
    </dependencies>
  </dependencyManagement>

  <build>
    <pluginManagement>
      <plugins>
        <!-- Here, so that its goals can be called for all modules at once. -->
        <plugin>
          <groupId>com.diffplug.spotless</groupId>
          <artifactId>spotless-maven-plugin</artifactId>
          <version>2.46.1</version>
        </plugin>
      </plugins>
    </pluginManagement>
  </build>
</project>
