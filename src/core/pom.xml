<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 http://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent><groupId>dev.lazaret</groupId><artifactId>lazaret-host</artifactId><version>0.1.0</version></parent>
  <artifactId>lazaret-core</artifactId>
  <description>The pipeline and what it works with: sandboxes, egress, the malware scanner, the store and the audit log.</description>

  <dependencies>
    <dependency><groupId>dev.lazaret</groupId><artifactId>lazaret-analysis</artifactId><version>${project.version}</version></dependency>
    <dependency><groupId>dev.lazaret</groupId><artifactId>lazaret-worker-bundle</artifactId><version>${project.version}</version><scope>runtime</scope></dependency>
    <dependency><groupId>dev.lazaret</groupId><artifactId>lazaret-detector-bundle</artifactId><version>${project.version}</version><scope>runtime</scope></dependency>
    <dependency><groupId>org.slf4j</groupId><artifactId>slf4j-simple</artifactId></dependency>
    <dependency><groupId>commons-codec</groupId><artifactId>commons-codec</artifactId></dependency>
    <dependency><groupId>org.apache.commons</groupId><artifactId>commons-csv</artifactId></dependency>
    <dependency><groupId>org.apache.camel</groupId><artifactId>camel-core-engine</artifactId><version>${camel.version}</version></dependency>
    <dependency><groupId>org.apache.camel</groupId><artifactId>camel-core-languages</artifactId><version>${camel.version}</version></dependency>
    <dependency><groupId>org.apache.camel</groupId><artifactId>camel-yaml-dsl</artifactId><version>${camel.version}</version></dependency>
    <dependency><groupId>org.apache.camel</groupId><artifactId>camel-direct</artifactId><version>${camel.version}</version></dependency>
    <dependency><groupId>io.vertx</groupId><artifactId>vertx-core</artifactId><version>${vertx.version}</version></dependency>
    <dependency><groupId>org.apache.httpcomponents.core5</groupId><artifactId>httpcore5</artifactId><version>5.4.4</version></dependency>
    <dependency><groupId>com.github.seancfoley</groupId><artifactId>ipaddress</artifactId><version>5.6.2</version></dependency>
    <dependency><groupId>io.github.resilience4j</groupId><artifactId>resilience4j-circuitbreaker</artifactId><version>2.4.0</version></dependency>
    <dependency><groupId>io.github.erdtman</groupId><artifactId>java-json-canonicalization</artifactId><version>1.1</version></dependency>
    <dependency><groupId>org.xerial</groupId><artifactId>sqlite-jdbc</artifactId><version>3.53.4.0</version></dependency>
    <dependency><groupId>org.postgresql</groupId><artifactId>postgresql</artifactId><version>42.7.15</version></dependency>
    <dependency><groupId>com.zaxxer</groupId><artifactId>HikariCP</artifactId><version>7.1.0</version></dependency>
    <dependency><groupId>org.flywaydb</groupId><artifactId>flyway-core</artifactId><version>11.14.1</version></dependency>
    <dependency><groupId>org.flywaydb</groupId><artifactId>flyway-database-postgresql</artifactId><version>11.14.1</version></dependency>
    <dependency>
      <groupId>dev.langchain4j</groupId><artifactId>langchain4j-open-ai</artifactId><version>1.24.0</version>
      <!-- Its own HTTP client would go round the egress proxy. Nothing here counts tokens. -->
      <exclusions>
        <exclusion><groupId>dev.langchain4j</groupId><artifactId>langchain4j-http-client-jdk</artifactId></exclusion>
        <exclusion><groupId>com.knuddels</groupId><artifactId>jtokkit</artifactId></exclusion>
      </exclusions>
    </dependency>
  </dependencies>

  <build>
    <resources>
      <resource><directory>src/main/resources</directory></resource>
      <resource><directory>../../routes</directory><targetPath>routes</targetPath></resource>
      <resource>
        <directory>../../sandbox</directory>
        <targetPath>sandbox</targetPath>
        <includes><include>*</include></includes>
        <excludes><exclude>pom.xml</exclude></excludes>
      </resource>
    </resources>
    <plugins>
      <plugin>
        <groupId>de.thetaphi</groupId>
        <artifactId>forbiddenapis</artifactId>
        <!-- This class lists the entries of Lazaret's own jar. -->
        <configuration><excludes><exclude>**/WorkerJars.class</exclude></excludes></configuration>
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
        <dependency><groupId>dev.lazaret</groupId><artifactId>lazaret-analysis</artifactId><version>${project.version}</version><type>test-jar</type><scope>test</scope></dependency>
        <dependency><groupId>dev.lazaret</groupId><artifactId>lazaret-worker</artifactId><version>${project.version}</version><scope>test</scope></dependency>
        <dependency><groupId>dev.lazaret</groupId><artifactId>lazaret-worker</artifactId><version>${project.version}</version><type>test-jar</type><scope>test</scope></dependency>
      </dependencies>
    </profile>
  </profiles>
</project>
