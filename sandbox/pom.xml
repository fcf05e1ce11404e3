<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 http://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent><groupId>dev.lazaret</groupId><artifactId>lazaret-parent</artifactId><version>0.1.0</version></parent>
  <artifactId>lazaret-sandbox</artifactId>
  <packaging>pom</packaging>
  <description>What runs inside gVisor: without keys or network, and assumed to be taken over.</description>

  <modules>
    <module>wire</module>
    <module>worker</module>
    <module>bundle</module>
    <module>detector</module>
    <module>detector-bundle</module>
  </modules>

  <build>
    <plugins>
      <plugin>
        <artifactId>maven-enforcer-plugin</artifactId>
        <executions>
          <execution>
            <id>no-host-code</id>
            <goals><goal>enforce</goal></goals>
            <configuration>
              <rules>
                <bannedDependencies>
                  <message>The sandbox shares only the wire with the host.</message>
                  <excludes>
                    <exclude>dev.lazaret</exclude>
                  </excludes>
                  <includes>
                    <include>dev.lazaret:lazaret-wire</include>
                    <include>dev.lazaret:lazaret-worker</include>
                    <include>dev.lazaret:lazaret-detector</include>
                  </includes>
                </bannedDependencies>
              </rules>
            </configuration>
          </execution>
        </executions>
      </plugin>
      <plugin>
        <artifactId>maven-jar-plugin</artifactId>
        <!-- The bundle is made of jars, and the host's tests need it even in "mvn test". -->
        <executions><execution><id>default-jar</id><phase>generate-test-sources</phase></execution></executions>
      </plugin>
    </plugins>
  </build>
</project>
