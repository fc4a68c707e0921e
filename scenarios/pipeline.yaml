# yaml-language-server: $schema=scenario.schema.json
# A made-up workflow of ten jobs, submitted about once a minute at the lab, where its data lies.
sites:
  - {name: lab, coresPerProcessor: 8}
  - {name: cluster, servers: 2, coresPerProcessor: 16, speed: 0.8}
  - {name: fast, coresPerProcessor: 8, speed: 2}
network: {delay: 10ms, bandwidth: 1000}
policy: heft
workload:
  - generate: {trace: pipeline.csv, origin: lab, ratePerSecond: 0.0167, until: 2h}
