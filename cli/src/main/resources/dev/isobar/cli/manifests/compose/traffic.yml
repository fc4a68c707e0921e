  # Plays the scenario's workload, and again when it ends. `up --scale traffic=0` leaves it out.
  traffic:
    <<: *isobar
    command: [replay, /etc/isobar/{{scenario}}, --broker, "http://broker:8080", --resume]
    depends_on: *federation
    environment: {JAVA_OPTS: "-XX:MaxRAMPercentage=35 -XX:TieredStopAtLevel=1"}
    attach: false
    mem_limit: 256m
    volumes: [*scenario]

