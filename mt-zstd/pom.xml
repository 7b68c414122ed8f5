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

  <artifactId>mt-zstd</artifactId>
  <description>Zstandard streams without native code or sun.misc.Unsafe</description>

  <dependencies>
    <!-- Not usable as released: it calls either native code or sun.misc.Unsafe, and the JVM warns
         about both. The jar of this module contains its Java codec, linked to ByteArrayAccess. -->
    <dependency>
      <groupId>io.airlift</groupId>
      <artifactId>aircompressor-v3</artifactId>
      <version>3.18</version>
      <optional>true</optional>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <!-- The jar is built right after compilation, so that "mvn test" in other modules uses it. -->
      <plugin>
        <artifactId>maven-jar-plugin</artifactId>
        <executions>
          <execution>
            <id>default-jar</id>
            <phase>process-classes</phase>
            <configuration>
              <forceCreation>true</forceCreation>
              <archive>
                <manifestEntries>
                  <Automatic-Module-Name>org.tolkmt.zstd</Automatic-Module-Name>
                </manifestEntries>
              </archive>
            </configuration>
          </execution>
        </executions>
      </plugin>
      <plugin>
        <artifactId>maven-shade-plugin</artifactId>
        <version>3.6.2</version>
        <executions>
          <execution>
            <phase>process-classes</phase>
            <goals>
              <goal>shade</goal>
            </goals>
            <configuration>
              <createDependencyReducedPom>false</createDependencyReducedPom>
              <artifactSet>
                <includes>
                  <include>io.airlift:aircompressor-v3</include>
                </includes>
              </artifactSet>
              <filters>
                <filter>
                  <artifact>io.airlift:aircompressor-v3</artifact>
                  <includes>
                    <include>io/airlift/compress/v3/*.class</include>
                    <include>io/airlift/compress/v3/zstd/*.class</include>
                  </includes>
                  <excludes>
                    <exclude>**/*Native*</exclude>
                    <exclude>**/*Hadoop*</exclude>
                    <exclude>**/ZstdCodec*</exclude>
                  </excludes>
                </filter>
              </filters>
              <relocations>
                <relocation>
                  <pattern>io.airlift.compress.v3</pattern>
                  <shadedPattern>org.tolkmt.zstd.shaded</shadedPattern>
                </relocation>
                <relocation>
                  <pattern>sun.misc.Unsafe</pattern>
                  <shadedPattern>org.tolkmt.zstd.ByteArrayAccess</shadedPattern>
                </relocation>
              </relocations>
            </configuration>
          </execution>
        </executions>
      </plugin>
    </plugins>
  </build>
</project>
