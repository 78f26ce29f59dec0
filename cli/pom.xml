<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>dev.halom</groupId>
    <artifactId>halom-parent</artifactId>
    <version>0.1.0</version>
  </parent>
  <artifactId>halom-cli</artifactId>
  <description>The halom command, and dev mode with a broker in the same process.</description>

  <properties>
    <may.use.services>true</may.use.services>
  </properties>

  <dependencies>
    <dependency><groupId>dev.halom</groupId><artifactId>halom-ingest-service</artifactId></dependency>
    <dependency><groupId>dev.halom</groupId><artifactId>halom-consolidator-service</artifactId></dependency>
    <dependency><groupId>dev.halom</groupId><artifactId>halom-query-service</artifactId></dependency>
    <dependency><groupId>info.picocli</groupId><artifactId>picocli</artifactId></dependency>
    <dependency><groupId>org.apache.kafka</groupId><artifactId>kafka_2.13</artifactId></dependency>
    <dependency><groupId>org.apache.kafka</groupId><artifactId>kafka-metadata</artifactId></dependency>
    <dependency><groupId>org.apache.kafka</groupId><artifactId>kafka-server-common</artifactId></dependency>
    <dependency><groupId>ch.qos.logback</groupId><artifactId>logback-classic</artifactId></dependency>
    <dependency><groupId>org.awaitility</groupId><artifactId>awaitility</artifactId><scope>test</scope></dependency>
  </dependencies>
</project>
