<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>dev.halom</groupId>
    <artifactId>halom-parent</artifactId>
    <version>0.1.0</version>
  </parent>
  <artifactId>halom-benchmarks</artifactId>
  <description>Benchmarks of the whole product.</description>

  <properties>
    <may.use.services>true</may.use.services>
  </properties>

  <dependencies>
    <dependency><groupId>dev.halom</groupId><artifactId>halom-cli</artifactId></dependency>
  </dependencies>
</project>
