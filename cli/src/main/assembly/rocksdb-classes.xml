<?xml version="1.0" encoding="UTF-8"?>
<!-- RocksDB's jar without the 90 MB of native libraries in it. The ones that are needed lie unpacked in lib/native. -->
<assembly xmlns="http://maven.apache.org/ASSEMBLY/2.2.0">
  <id>rocksdb-classes</id>
  <formats>
    <format>jar</format>
  </formats>
  <includeBaseDirectory>false</includeBaseDirectory>
  <dependencySets>
    <dependencySet>
      <useProjectArtifact>false</useProjectArtifact>
      <includes>
        <include>org.rocksdb:rocksdbjni</include>
      </includes>
      <unpack>true</unpack>
      <unpackOptions>
        <includes>
          <include>org/**</include>
        </includes>
      </unpackOptions>
    </dependencySet>
  </dependencySets>
</assembly>
