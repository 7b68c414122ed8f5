<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0"
    xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
    xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>org.tolkmt</groupId>
    <artifactId>tolk</artifactId>
    <version>0.1.0-SNAPSHOT</version>
    <relativePath>../../pom.xml</relativePath>
  </parent>

  <artifactId>mt-neural</artifactId>
  <description>Recurrent, attentional and Transformer engines on PyTorch's library, and neural rescoring</description>

  <properties>
    <border.open>mt-pipeline</border.open>
    <javacpp.version>1.5.14</javacpp.version>
    <pytorch.version>2.13.0-${javacpp.version}</pytorch.version>
    <!-- The native libraries are those of the machine that builds. -->
    <native.platform>linux-x86_64</native.platform>
    <native.extension/>
    <native.scope>runtime</native.scope>
    <test.options>--enable-native-access=ALL-UNNAMED --sun-misc-unsafe-memory-access=allow</test.options>
  </properties>

  <dependencies>
    <dependency>
      <groupId>org.tolkmt</groupId>
      <artifactId>mt-pipeline</artifactId>
    </dependency>
    <dependency>
      <groupId>org.bytedeco</groupId>
      <artifactId>pytorch</artifactId>
      <version>${pytorch.version}</version>
    </dependency>
    <dependency>
      <groupId>org.bytedeco</groupId>
      <artifactId>pytorch</artifactId>
      <version>${pytorch.version}</version>
      <classifier>${native.platform}${native.extension}</classifier>
      <scope>${native.scope}</scope>
    </dependency>
    <dependency>
      <groupId>org.bytedeco</groupId>
      <artifactId>openblas</artifactId>
      <version>0.3.34-${javacpp.version}</version>
      <classifier>${native.platform}</classifier>
      <scope>${native.scope}</scope>
    </dependency>
    <dependency>
      <groupId>org.bytedeco</groupId>
      <artifactId>javacpp</artifactId>
      <version>${javacpp.version}</version>
      <classifier>${native.platform}</classifier>
      <scope>${native.scope}</scope>
    </dependency>
    <dependency>
      <groupId>org.tolkmt</groupId>
      <artifactId>mt-testkit</artifactId>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <artifactId>maven-assembly-plugin</artifactId>
      </plugin>
    </plugins>
  </build>

  <profiles>
    <!-- CUDA 13.3 itself must be installed. -->
    <profile>
      <id>cuda</id>
      <properties>
        <native.extension>-gpu</native.extension>
      </properties>
    </profile>
    <profile>
      <id>linux-unsupported</id>
      <activation>
        <os>
          <name>linux</name>
          <arch>!amd64</arch>
        </os>
      </activation>
      <!-- JavaCPP has no build of PyTorch for these processors, so no native library is packed. -->
      <properties>
        <native.scope>provided</native.scope>
      </properties>
    </profile>
    <profile>
      <id>macos-x86_64</id>
      <activation>
        <os>
          <family>mac</family>
          <arch>x86_64</arch>
        </os>
      </activation>
      <properties>
        <native.platform>macosx-x86_64</native.platform>
      </properties>
    </profile>
    <profile>
      <id>macos-arm64</id>
      <activation>
        <os>
          <family>mac</family>
          <arch>aarch64</arch>
        </os>
      </activation>
      <properties>
        <native.platform>macosx-arm64</native.platform>
      </properties>
    </profile>
    <profile>
      <id>windows</id>
      <activation>
        <os>
          <family>windows</family>
        </os>
      </activation>
      <properties>
        <native.platform>windows-x86_64</native.platform>
      </properties>
    </profile>
  </profiles>
</project>
