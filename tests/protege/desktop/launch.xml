<?xml version="1.0" encoding="UTF-8"?>
<!-- Protégé's bundles, by start level. The last folder is where a user's Protégé looks too. -->
<launch>
  <frameworkProperties>
    <property name="org.osgi.framework.bootdelegation" value="sun.*,com.sun.*"/>
  </frameworkProperties>
  <bundles>
    <search path="${user.home}/bundles"/>
    <bundle name="protege-common.jar"/>
  </bundles>
  <bundles>
    <search path="${user.home}/bundles"/>
    <bundle name="org.eclipse.equinox.common.jar"/>
    <bundle name="org.eclipse.equinox.supplement.jar"/>
    <bundle name="org.osgi.service.log.jar"/>
  </bundles>
  <bundles>
    <search path="${user.home}/bundles"/>
    <bundle name="org.eclipse.equinox.registry.jar"/>
    <bundle name="protege-editor-core.jar"/>
  </bundles>
  <bundles>
    <search path="${user.home}/bundles"/>
    <bundle name="protege-editor-owl.jar"/>
    <bundle name="owlapi-osgidistribution.jar"/>
    <bundle name="guava.jar"/>
    <bundle name="jsr305.jar"/>
    <bundle name="commons-io.jar"/>
    <bundle name="slf4j-api.jar"/>
    <bundle name="logback-core.jar"/>
    <bundle name="logback-classic.jar"/>
    <bundle name="log4j-over-slf4j.jar"/>
    <bundle name="jul-to-slf4j.jar"/>
    <bundle name="org.apache.servicemix.bundles.javax-inject.jar"/>
    <bundle name="org.eclipse.jgit.jar"/>
    <bundle name="JavaEWAH.jar"/>
    <bundle name="jaxb-api.jar"/>
    <bundle name="jaxb-core.jar"/>
    <bundle name="jaxb-impl.jar"/>
    <bundle name="javax.activation.jar"/>
  </bundles>
  <bundles>
    <search path="${user.home}/.Protege/plugins"/>
  </bundles>
</launch>
