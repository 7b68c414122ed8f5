<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0"
    xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
    xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>org.tolkmt</groupId>
    <artifactId>mt-bom</artifactId>
    <version>0.1.0-SNAPSHOT</version>
    <relativePath>../../bom/pom.xml</relativePath>
  </parent>

  <artifactId>mt-picocli</artifactId>
  <!-- Its released jar has Java 5 class files, which Java 25 omits from an AOT cache. Loading and
       verifying them would take a quarter of a short command's time. -->
  <description>picocli, unchanged, compiled for Java 25; distributions use it in place of the released jar</description>

  <properties>
    <maven.compiler.release>25</maven.compiler.release>
  </properties>

  <build>
    <sourceDirectory>${project.build.directory}/picocli</sourceDirectory>
    <plugins>
      <plugin>
        <artifactId>maven-dependency-plugin</artifactId>
        <executions>
          <execution>
            <phase>generate-sources</phase>
            <goals>
              <goal>unpack</goal>
            </goals>
            <configuration>
              <artifactItems>
                <artifactItem>
                  <groupId>info.picocli</groupId>
                  <artifactId>picocli</artifactId>
                  <version>${picocli.version}</version>
                  <classifier>sources</classifier>
                </artifactItem>
              </artifactItems>
              <includes>picocli/*.java</includes>
              <outputDirectory>${project.build.directory}/picocli</outputDirectory>
            </configuration>
          </execution>
        </executions>
      </plugin>
      <plugin>
        <artifactId>maven-jar-plugin</artifactId>
        <configuration>
          <archive>
            <compress>false</compress>
          </archive>
        </configuration>
      </plugin>
      <plugin>
        <artifactId>maven-compiler-plugin</artifactId>
        <configuration>
          <showWarnings>false</showWarnings>
          <compilerArgs>
            <arg>-XDstringConcat=inline</arg>
          </compilerArgs>
        </configuration>
      </plugin>
    </plugins>
  </build>
</project>
