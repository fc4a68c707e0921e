spring.config.import: classpath:service-defaults.yml
---
# docs/operations.md lists the isobar.* settings.
spring:
  application.name: isobar-broker
  web.resources.cache.cachecontrol.no-cache: true

springdoc:
  paths-to-match: /api/**
  default-produces-media-type: application/json
  override-with-generic-response: false
  swagger-ui.disable-swagger-default-url: true
