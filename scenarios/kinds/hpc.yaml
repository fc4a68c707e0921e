# Sixty days of parallel jobs, from one core to 64, on a lightly used cluster.
name: hpc
sites:
  - name: new
    servers: 24
    coresPerProcessor: 8
    queue: easy
    power: {server: {offWatts: 6, idleWatts: 84}, core: {usedWatts: 13.75}, wake: {time: 2m, watts: 200}}
  - name: mid
    servers: 24
    coresPerProcessor: 8
    queue: easy
    power: {server: {offWatts: 8, idleWatts: 132}, core: {usedWatts: 15}, wake: {time: 2m, watts: 260}}
  - name: old
    servers: 48
    coresPerProcessor: 4
    queue: easy
    power: {server: {offWatts: 5, idleWatts: 90}, core: {usedWatts: 13.75}, wake: {time: 2m, watts: 150}}
network: {delay: 20ms}
migration: {time: 60s}
policy: forecast-pack
measure: {to: 60d}
workload:
  - generate:
      origin: random
      until: 60d
      ratePerSecond: 0.001
      cores: {distribution: choice, values: [1, 1, 1, 1, 1, 2, 2, 3, 4, 4, 4, 5, 8, 8, 8, 16, 16, 32, 64]}
      duration: {distribution: lognormal, mean: 2h, sigma: 1.8, max: 60h}
      profile: {weights: [1, 1, 2, 4, 4, 4, 2, 2]}
