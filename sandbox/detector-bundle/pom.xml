<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 http://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent><groupId>dev.lazaret</groupId><artifactId>lazaret-sandbox</artifactId><version>0.1.0</version></parent>
  <artifactId>lazaret-detector-bundle</artifactId>
  <description>The detector's jars inside one jar. The host copies them into a sandbox, and cannot load a class from them.</description>

  <dependencies>
    <dependency><groupId>dev.lazaret</groupId><artifactId>lazaret-detector</artifactId><version>${project.version}</version><optional>true</optional></dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <artifactId>maven-dependency-plugin</artifactId>
        <executions>
          <execution>
            <phase>process-classes</phase>
            <goals><goal>copy-dependencies</goal><goal>build-classpath</goal></goals>
            <configuration>
              <includeScope>runtime</includeScope>
              <outputDirectory>${project.build.outputDirectory}/detector-jars</outputDirectory>
              <outputFile>${project.build.outputDirectory}/detector-jars.txt</outputFile>
              <prefix>/detector-jars</prefix>
              <fileSeparator>/</fileSeparator>
              <pathSeparator>:</pathSeparator>
            </configuration>
          </execution>
        </executions>
      </plugin>
      <plugin>
        <artifactId>maven-jar-plugin</artifactId>
        <configuration><archive><compress>false</compress></archive></configuration>
      </plugin>
    </plugins>
  </build>
</project>
