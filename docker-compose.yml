# Written by `isobar manifests --for compose`. Put your own changes in docker-compose.override.yml.
name: isobar-demo

x-confined: &confined
  read_only: true
  tmpfs: ["/tmp:exec,mode=1777"]
  cap_drop: [ALL]
  security_opt: [no-new-privileges]
  restart: unless-stopped

x-isobar: &isobar
  <<: *confined
  image: isobar:local
  pull_policy: never
  depends_on: &secrets
    secrets: {condition: service_completed_successfully}

x-health: &health
  test: [CMD, isobar-ready]
  interval: 5s
  timeout: 5s
  retries: 6
  start_period: 5m

x-settings: &settings
  ISOBAR_SCENARIO: /etc/isobar/demo.yaml
  ISOBAR_SECRET_FILE: /secrets/federation/secret
  ISOBAR_BROKER_URL: http://broker:8080
  ISOBAR_GRACE: ${ISOBAR_GRACE:-20s}

x-site: &site
  <<: *isobar
  # So that the broker stops after the sites have signed off.
  depends_on:
    <<: *secrets
    broker: {condition: service_started}
  # Only a limit: it ends by itself, at most about 10 s after ISOBAR_GRACE.
  stop_grace_period: 10m
  mem_limit: ${ISOBAR_SITE_MEMORY:-288m}
  healthcheck: *health
  volumes:
    - &scenario ./scenarios/demo.yaml:/etc/isobar/demo.yaml:ro,z
    - federation-secret:/secrets/federation:ro

x-federation: &federation
  broker: {condition: service_healthy}
  balancer-eu: {condition: service_healthy}
  node-eu: {condition: service_healthy}
  balancer-us: {condition: service_healthy}
  node-us: {condition: service_healthy}
  balancer-asia: {condition: service_healthy}
  node-asia: {condition: service_healthy}

services:
  secrets:
    <<: *isobar
    build: .
    depends_on: {}
    restart: "no"
    mem_limit: 16m
    entrypoint: [isobar-secrets]
    command: [/secrets/federation/secret, /secrets/database/password, /secrets/grafana/password]
    volumes:
      - federation-secret:/secrets/federation
      - database-secret:/secrets/database
      - grafana-secret:/secrets/grafana

  postgres:
    <<: *confined
    image: postgres:18.6
    user: postgres
    depends_on: *secrets
    mem_limit: 320m
    command: [postgres, -c, log_checkpoints=off]
    environment:
      POSTGRES_USER: isobar
      POSTGRES_PASSWORD_FILE: /secrets/database/password
    # Engines differ on who owns a tmpfs, and it must write its socket.
    read_only: false
    volumes: ["ledger:/var/lib/postgresql", "database-secret:/secrets/database:ro"]
    healthcheck:
      <<: *health
      # Over TCP, because the server that sets the database up listens only on a socket.
      test: [CMD, pg_isready, -q, -h, 127.0.0.1, -U, isobar]

  broker:
    <<: *isobar
    command: [broker]
    depends_on:
      <<: *secrets
      postgres: {condition: service_healthy}
    stop_grace_period: 20s
    mem_limit: ${ISOBAR_BROKER_MEMORY:-608m}
    # The API has no token here, so it must stay on loopback.
    ports: ["127.0.0.1:${ISOBAR_PORT:-8080}:8080"]
    environment:
      <<: *settings
      ISOBAR_PUBLISHED_ON_LOOPBACK: "true"
      ISOBAR_HOSTS: broker
      ISOBAR_SPEED: ${ISOBAR_SPEED:-1}
      ISOBAR_DATABASE_URL: jdbc:postgresql://postgres:5432/isobar
      ISOBAR_DATABASE_USER: isobar
      ISOBAR_DATABASE_PASSWORD_FILE: /secrets/database/password
    volumes:
      - *scenario
      - federation-secret:/secrets/federation:ro
      - database-secret:/secrets/database:ro
    healthcheck: *health

  balancer-eu:
    <<: *site
    command: [balancer]
    environment: {<<: *settings, ISOBAR_SITE: "eu", ISOBAR_URL: "http://balancer-eu:8080"}

  node-eu:
    <<: *site
    command: [node]
    environment: {<<: *settings, ISOBAR_SITE: "eu", ISOBAR_URL: "http://node-eu:8080"}

  balancer-us:
    <<: *site
    command: [balancer]
    environment: {<<: *settings, ISOBAR_SITE: "us", ISOBAR_URL: "http://balancer-us:8080"}

  node-us:
    <<: *site
    command: [node]
    environment: {<<: *settings, ISOBAR_SITE: "us", ISOBAR_URL: "http://node-us:8080"}

  balancer-asia:
    <<: *site
    command: [balancer]
    environment: {<<: *settings, ISOBAR_SITE: "asia", ISOBAR_URL: "http://balancer-asia:8080"}

  node-asia:
    <<: *site
    command: [node]
    environment: {<<: *settings, ISOBAR_SITE: "asia", ISOBAR_URL: "http://node-asia:8080"}

  # Plays the scenario's workload, and again when it ends. `up --scale traffic=0` leaves it out.
  traffic:
    <<: *isobar
    command: [replay, /etc/isobar/demo.yaml, --broker, "http://broker:8080", --resume]
    depends_on: *federation
    environment: {JAVA_OPTS: "-XX:MaxRAMPercentage=35 -XX:TieredStopAtLevel=1"}
    attach: false
    mem_limit: 256m
    volumes: [*scenario]

  prometheus:
    <<: *confined
    image: prom/prometheus:v3.13.2
    mem_limit: 320m
    command:
      - --config.file=/etc/prometheus/prometheus.yml
      - --storage.tsdb.path=/prometheus
      - --log.level=warn
    ports: ["127.0.0.1:${ISOBAR_PROMETHEUS_PORT:-9090}:9090"]
    volumes: ["./observability/prometheus:/etc/prometheus:ro,z", "metrics:/prometheus"]
    healthcheck:
      <<: *health
      test: [CMD, wget, -q, -Y, "off", -O, /dev/null, "http://127.0.0.1:9090/-/ready"]

  grafana:
    <<: *confined
    image: grafana/grafana:13.2.0
    depends_on: *secrets
    mem_limit: 768m
    ports: ["127.0.0.1:${ISOBAR_GRAFANA_PORT:-3000}:3000"]
    environment: {GOMEMLIMIT: 400MiB}
    volumes:
      - ./observability/grafana/grafana.ini:/etc/grafana/grafana.ini:ro,z
      - ./observability/grafana/provisioning/dashboards:/etc/grafana/provisioning/dashboards:ro,z
      - ./observability/grafana/provisioning/datasources:/etc/grafana/provisioning/datasources:ro,z
      - ./observability/grafana/dashboards:/etc/grafana/dashboards:ro,z
      - grafana-secret:/secrets/grafana:ro
      - grafana:/var/lib/grafana
    healthcheck:
      <<: *health
      test: [CMD, wget, -q, -Y, "off", -O, /dev/null, "http://127.0.0.1:3000/api/health"]

  # Ends the logs with the addresses. It stays, because `up --wait` takes any exit for a failure.
  addresses:
    <<: *isobar
    depends_on: *federation
    mem_limit: 16m
    entrypoint: [bash, -c, 'trap exit TERM; printf "%s\n" "$$@"; sleep infinity & wait', addresses]
    command:
      - "Isobar is up."
      - "  Grafana     http://localhost:${ISOBAR_GRAFANA_PORT:-3000}"
      - "  Console     http://localhost:${ISOBAR_PORT:-8080}"
      - "  API         http://localhost:${ISOBAR_PORT:-8080}/swagger-ui.html"
      - "  Prometheus  http://localhost:${ISOBAR_PROMETHEUS_PORT:-9090}"

volumes:
  ledger:
  metrics:
  grafana:
  federation-secret:
  database-secret:
  grafana-secret:
