<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0"
    xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
    xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>org.tolkmt</groupId>
    <artifactId>mt-distribution</artifactId>
    <version>0.1.0-SNAPSHOT</version>
  </parent>

  <artifactId>tolk-core</artifactId>
  <packaging>pom</packaging>
  <description>The standard distribution</description>

  <dependencies>
    <dependency>
      <groupId>org.tolkmt</groupId>
      <artifactId>mt-text</artifactId>
    </dependency>
    <dependency>
      <groupId>org.tolkmt</groupId>
      <artifactId>mt-align</artifactId>
    </dependency>
    <dependency>
      <groupId>org.tolkmt</groupId>
      <artifactId>mt-phrase</artifactId>
    </dependency>
    <dependency>
      <groupId>org.tolkmt</groupId>
      <artifactId>mt-lm</artifactId>
    </dependency>
    <dependency>
      <groupId>org.tolkmt</groupId>
      <artifactId>mt-decoder</artifactId>
    </dependency>
    <dependency>
      <groupId>org.tolkmt</groupId>
      <artifactId>mt-eval</artifactId>
    </dependency>
    <dependency>
      <groupId>org.tolkmt</groupId>
      <artifactId>mt-tuning</artifactId>
    </dependency>
    <dependency>
      <groupId>org.tolkmt</groupId>
      <artifactId>mt-experiment</artifactId>
    </dependency>
  </dependencies>
</project>
