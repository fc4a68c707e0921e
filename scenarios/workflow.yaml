# yaml-language-server: $schema=scenario.schema.json
# Two jobs could run side by side, but the site has one core.
name: workflow
sites:
  - {name: lab, servers: 1, coresPerProcessor: 1}
workload:
  - jobs:
      - {id: split, duration: 10, workflow: report}
      - {id: left, duration: 20, after: [split]}
      - {id: right, duration: 30, after: [split]}
      - {id: join, duration: 5, after: [left, right]}
