<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>io.tablerock</groupId>
    <artifactId>tablerock-parent</artifactId>
    <version>0.1.0-SNAPSHOT</version>
  </parent>

  <artifactId>tablerock-clients</artifactId>
  <packaging>pom</packaging>
  <description>Tests that drive a running server with the Java SDKs. Start them with clients/run.</description>

  <modules>
    <module>java/contract</module>
    <module>java/current</module>
    <module>java/legacy</module>
    <module>java/legacy-json</module>
  </modules>
</project>
