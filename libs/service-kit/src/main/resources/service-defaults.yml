# What the three services have in common. Each one's application.yml imports it.
server:
  address: ${isobar.address:127.0.0.1}
  port: ${isobar.port:8080}
  tomcat:
    connection-timeout: 20s
    keep-alive-timeout: 60s
    max-keep-alive-requests: -1
    threads.min-spare: 2
    accept-count: 1000
    # Lets a client that sends too much finish sending, and so read the 413.
    max-swallow-size: 64MB

spring:
  application.version: "@project.version@"
  main.banner-mode: "off"
  # ProblemAdvice answers every error.
  autoconfigure.exclude: org.springframework.boot.webmvc.autoconfigure.error.ErrorMvcAutoConfiguration
  # Docker kills a container 10 s after it has asked it to stop.
  lifecycle.timeout-per-shutdown-phase: 8s
  servlet.multipart.enabled: false
  mvc:
    servlet.load-on-startup: 1
    publish-request-handled-events: false
    formcontent.filter.enabled: false

management:
  endpoints.web:
    exposure.include: health,info,prometheus
    discovery.enabled: false
  endpoint.health.group.readiness.include: readinessState,machine
  # The working folder's disk and the like say nothing of whether a service can work.
  health.defaults.enabled: false
  info.java.enabled: true
  metrics:
    use-global-registry: false
    observations.ignored-meters: long_task_timer

logging:
  pattern.console: "%d{yyyy-MM-dd'T'HH:mm:ss.SSSXXX} %-5level [%thread] %replace(%msg){'[\\r\\n]+', ' '}%n"
  level:
    root: warn
    dev.isobar: info
    # These report a client's mistakes, or repeat what the services say more briefly.
    org.springframework.web.servlet.PageNotFound: error
    org.springframework.web.servlet.resource: error
    org.springframework.boot.web.server: error
    org.springframework.boot.webmvc.autoconfigure: error
    org.springframework.boot.tomcat.servlet.DeferredServletContainerInitializers: "off"
    # It takes the ledger's pool, which closes just after the web server, for a leak.
    org.apache.catalina.loader: error
    org.springdoc: error
    com.zaxxer.hikari: error
    # It would quote a malformed URL, password and all.
    org.postgresql: "off"
---
# Inside another program, such as `isobar up`, which reports failures and stops the services itself.
spring:
  config.activate.on-profile: embedded
  main:
    log-startup-info: false
    register-shutdown-hook: false
server.shutdown: immediate
logging:
  register-shutdown-hook: false
  level:
    dev.isobar.kit.settings.SettingErrors: "off"
    org.springframework.boot.diagnostics: "off"
    org.springframework.boot.SpringApplication: "off"
