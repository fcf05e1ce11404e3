<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 http://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent><groupId>dev.lazaret</groupId><artifactId>lazaret-host</artifactId><version>0.1.0</version></parent>
  <artifactId>lazaret-analysis</artifactId>
  <description>A function from checked blocks and a policy to a result. It reaches no store, key, file or network.</description>

  <dependencies>
    <dependency><groupId>dev.lazaret</groupId><artifactId>lazaret-wire</artifactId><version>${project.version}</version></dependency>
    <dependency><groupId>com.ibm.icu</groupId><artifactId>icu4j</artifactId><version>79.1</version></dependency>
    <dependency><groupId>com.google.re2j</groupId><artifactId>re2j</artifactId><version>1.8</version></dependency>
    <dependency><groupId>org.iban4j</groupId><artifactId>iban4j</artifactId><version>3.2.11-RELEASE</version></dependency>
    <dependency><groupId>com.github.crawler-commons</groupId><artifactId>crawler-commons</artifactId><version>1.5</version></dependency>
    <dependency><groupId>com.fasterxml.jackson.datatype</groupId><artifactId>jackson-datatype-jsr310</artifactId></dependency>
    <dependency><groupId>com.fasterxml.jackson.dataformat</groupId><artifactId>jackson-dataformat-yaml</artifactId></dependency>
    <dependency><groupId>com.networknt</groupId><artifactId>json-schema-validator</artifactId><version>2.0.8</version></dependency>
  </dependencies>

  <build>
    <resources>
      <resource><directory>src/main/resources</directory></resource>
      <resource><directory>../../schemas</directory><targetPath>schemas</targetPath></resource>
      <resource><directory>../../rules</directory><targetPath>rules</targetPath></resource>
    </resources>
    <plugins>
      <plugin>
        <groupId>de.thetaphi</groupId>
        <artifactId>forbiddenapis</artifactId>
        <executions>
          <execution>
            <id>no-side-effects</id>
            <phase>process-classes</phase>
            <goals><goal>check</goal></goals>
            <configuration><signaturesFiles><file>forbidden-in-analysis.txt</file></signaturesFiles></configuration>
          </execution>
        </executions>
      </plugin>
      <plugin>
        <artifactId>maven-jar-plugin</artifactId>
        <executions><execution><id>test-fixtures</id><goals><goal>test-jar</goal></goals></execution></executions>
      </plugin>
    </plugins>
  </build>

  <profiles>
    <profile>
      <id>tests</id>
      <activation><property><name>!maven.test.skip</name></property></activation>
      <dependencies>
        <dependency><groupId>dev.lazaret</groupId><artifactId>lazaret-worker</artifactId><version>${project.version}</version><scope>test</scope></dependency>
        <dependency><groupId>dev.lazaret</groupId><artifactId>lazaret-worker</artifactId><version>${project.version}</version><type>test-jar</type><scope>test</scope></dependency>
        <dependency><groupId>org.apache.poi</groupId><artifactId>poi-ooxml</artifactId><scope>test</scope></dependency>
      </dependencies>
    </profile>
  </profiles>
</project>
