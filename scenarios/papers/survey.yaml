# The PA-AdRoC paper's survey has no experiment, so this one is ours: twelve sites of two kinds,
# each linked to the next in a ring. Calls come to all of them. Batch jobs come to two, which
# cannot do them alone.
name: survey
sites:
  - name: new
    count: 6
    servers: 6
    coresPerProcessor: 8
    power: {server: {offWatts: 6, idleWatts: 84}, core: {usedWatts: 12}, wake: {time: 60s, watts: 190}}
  - name: old
    count: 6
    servers: 6
    coresPerProcessor: 8
    speed: 0.8
    power: {server: {offWatts: 8, idleWatts: 132}, core: {usedWatts: 15}, wake: {time: 90s, watts: 260}}
network: {delay: 30ms}
migration: {time: 5s}
measure: {from: 30m, to: 150m}
workload:
  - generate:
      kind: voip
      origin: random
      until: 150m
      ratePerSecond: 0.8
      cores: 0.5
      patience: 3m
      duration: {distribution: lognormal, mean: 3m}
  - generate: &batch
      origin: new-3
      until: 150m
      ratePerSecond: 0.25
      duration: {distribution: exponential, mean: 5m}
  - generate: {<<: *batch, origin: old-3}
