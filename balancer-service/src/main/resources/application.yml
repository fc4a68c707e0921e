spring.config.import: classpath:site-defaults.yml
---
# docs/operations.md lists the isobar.* settings.
spring.application.name: isobar-balancer
