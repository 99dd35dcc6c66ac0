<?xml version="1.0" encoding="UTF-8"?>
<!-- Fetches the published jars that make up Protégé Desktop into target/dependency. -->
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <groupId>org.ontoenrich</groupId>
  <artifactId>protege-desktop</artifactId>
  <version>0</version>
  <packaging>pom</packaging>

  <properties>
    <protege>5.6.5</protege>
    <mdep.stripVersion>true</mdep.stripVersion>
  </properties>

  <dependencyManagement>
    <dependencies>
      <dependency>
        <groupId>edu.stanford.protege</groupId>
        <artifactId>protege-parent</artifactId>
        <version>${protege}</version>
        <type>pom</type>
        <scope>import</scope>
      </dependency>
    </dependencies>
  </dependencyManagement>

  <dependencies>
    <dependency>
      <groupId>edu.stanford.protege</groupId>
      <artifactId>protege-launcher</artifactId>
      <version>${protege}</version>
    </dependency>
    <dependency>
      <groupId>edu.stanford.protege</groupId>
      <artifactId>protege-common</artifactId>
      <version>${protege}</version>
    </dependency>
    <dependency>
      <groupId>edu.stanford.protege</groupId>
      <artifactId>protege-editor-owl</artifactId>
      <version>${protege}</version>
    </dependency>
    <!-- Protégé names a build of these two that was never published to Maven. -->
    <dependency>
      <groupId>org.eclipse.platform</groupId>
      <artifactId>org.eclipse.equinox.supplement</artifactId>
      <version>1.6.100</version>
    </dependency>
    <dependency>
      <groupId>org.osgi</groupId>
      <artifactId>org.osgi.service.log</artifactId>
      <version>1.3.0</version>
    </dependency>
  </dependencies>

  <build>
    <defaultGoal>dependency:copy-dependencies</defaultGoal>
    <plugins>
      <plugin>
        <artifactId>maven-dependency-plugin</artifactId>
        <version>3.8.1</version>
      </plugin>
    </plugins>
  </build>
</project>
