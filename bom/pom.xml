<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0"
         xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <!-- It has no parent, whose versions of other libraries a user would import too. -->
  <groupId>dev.orrery</groupId>
  <artifactId>orrery-bom</artifactId>
  <version>0.1.0</version>
  <packaging>pom</packaging>
  <name>Orrery BOM</name>
  <description>One version for all of Orrery's libraries.</description>

  <dependencyManagement>
    <dependencies>
      <dependency>
        <groupId>dev.orrery</groupId>
        <artifactId>orrery-kernel</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>dev.orrery</groupId>
        <artifactId>orrery-persistence</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>dev.orrery</groupId>
        <artifactId>orrery-runtime</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>dev.orrery</groupId>
        <artifactId>orrery-lua</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>dev.orrery</groupId>
        <artifactId>orrery-cluster</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>dev.orrery</groupId>
        <artifactId>orrery-inspector</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>dev.orrery</groupId>
        <artifactId>orrery-test-fixtures</artifactId>
        <version>${project.version}</version>
      </dependency>
    </dependencies>
  </dependencyManagement>

  <build>
    <plugins>
      <plugin>
        <artifactId>maven-clean-plugin</artifactId>
        <version>3.5.0</version>
      </plugin>
      <plugin>
        <artifactId>maven-install-plugin</artifactId>
        <version>3.2.0</version>
      </plugin>
      <plugin>
        <!-- So that "mvn spotless:apply" finds it in every module. -->
        <groupId>com.diffplug.spotless</groupId>
        <artifactId>spotless-maven-plugin</artifactId>
        <version>3.11.0</version>
      </plugin>
    </plugins>
  </build>
</project>
