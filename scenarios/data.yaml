# yaml-language-server: $schema=scenario.schema.json
# The data lies at a small site. A larger one is idle, but a link of 1 Gbit/s away.
name: data
sites:
  - {name: lab, servers: 1, coresPerProcessor: 2}
  - {name: centre, servers: 4, coresPerProcessor: 8}
network: {delay: 10ms, bandwidth: 1000}
policy: least-loaded
workload:
  - jobs:
      - {id: busy, origin: lab, cores: 2, duration: 60, pinned: true}
      - {id: light, origin: lab, arrival: 5, duration: 30, data: 1000}
      - {id: heavy, origin: lab, arrival: 5, duration: 30, data: 50000}
