# What a node and a balancer have in common.
spring.config.import: classpath:service-defaults.yml
---
# The broker's console and Swagger UI may be on the class path too.
spring.web.resources.add-mappings: false
springdoc.api-docs.enabled: false
# For all the nodes and balancers in a process together.
server.tomcat.threads.max: 64
---
# `isobar up` starts up to 64 of these, so each makes only the beans that its frames need. The first
# other request makes the rest. EmbeddedSiteConfiguration lists the auto-configurations.
spring:
  config.activate.on-profile: embedded
  boot.enableautoconfiguration: false
  main.lazy-initialization: true
  mvc.servlet.load-on-startup: -1
