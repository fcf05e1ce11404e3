<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 http://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent><groupId>dev.lazaret</groupId><artifactId>lazaret-host</artifactId><version>0.1.0</version></parent>
  <artifactId>lazaret-gateway</artifactId>
  <description>Decides what an agent may do: tool calls, approvals and outbound mail.</description>

  <dependencies>
    <dependency><groupId>dev.lazaret</groupId><artifactId>lazaret-core</artifactId><version>${project.version}</version></dependency>
    <dependency><groupId>io.modelcontextprotocol.sdk</groupId><artifactId>mcp-core</artifactId><version>${mcp.version}</version></dependency>
    <dependency><groupId>io.modelcontextprotocol.sdk</groupId><artifactId>mcp-json-jackson2</artifactId><version>${mcp.version}</version></dependency>
    <dependency><groupId>org.eclipse.angus</groupId><artifactId>angus-mail</artifactId><version>2.0.5</version></dependency>
  </dependencies>

  <profiles>
    <profile>
      <id>tests</id>
      <activation><property><name>!maven.test.skip</name></property></activation>
      <dependencies>
        <dependency><groupId>dev.lazaret</groupId><artifactId>lazaret-core</artifactId><version>${project.version}</version><type>test-jar</type><scope>test</scope></dependency>
        <dependency><groupId>dev.lazaret</groupId><artifactId>lazaret-analysis</artifactId><version>${project.version}</version><type>test-jar</type><scope>test</scope></dependency>
        <dependency><groupId>dev.lazaret</groupId><artifactId>lazaret-worker</artifactId><version>${project.version}</version><scope>test</scope></dependency>
        <dependency><groupId>dev.lazaret</groupId><artifactId>lazaret-worker</artifactId><version>${project.version}</version><type>test-jar</type><scope>test</scope></dependency>
      </dependencies>
    </profile>
  </profiles>
</project>
