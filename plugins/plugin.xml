<?xml version="1.0" encoding="UTF-8"?>
<!-- A plugin with its libraries, to be unpacked in a distribution's plugins folder. -->
<assembly xmlns="http://maven.apache.org/ASSEMBLY/2.2.0">
  <id>plugin</id>
  <baseDirectory>${project.artifactId}</baseDirectory>
  <files>
    <file>
      <source>${project.build.directory}/${project.build.finalName}.jar</source>
      <destName>${project.artifactId}.jar</destName>
    </file>
  </files>
  <dependencySets>
    <dependencySet>
      <outputDirectory>lib</outputDirectory>
      <useProjectArtifact>false</useProjectArtifact>
      <useTransitiveFiltering>true</useTransitiveFiltering>
      <!-- The core archive has these. -->
      <excludes>
        <exclude>org.tolkmt:mt-core</exclude>
        <exclude>org.tolkmt:mt-pipeline</exclude>
        <exclude>com.ibm.icu:icu4j</exclude>
        <exclude>org.slf4j:slf4j-api</exclude>
      </excludes>
    </dependencySet>
  </dependencySets>
</assembly>
