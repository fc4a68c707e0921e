# A call centre that opens at 07:00 and closes at 21:00, for six days. The last four are measured.
name: bank
sites:
  - name: new
    servers: 14
    coresPerProcessor: 8
    power: {server: {offWatts: 6, idleWatts: 84}, core: {usedWatts: 13.75}, wake: {time: 90s, watts: 200}}
  - name: mid
    servers: 14
    coresPerProcessor: 8
    power: {server: {offWatts: 8, idleWatts: 132}, core: {usedWatts: 15}, wake: {time: 90s, watts: 260}}
  - name: old
    servers: 20
    coresPerProcessor: 4
    power: {server: {offWatts: 5, idleWatts: 90}, core: {usedWatts: 13.75}, wake: {time: 90s, watts: 150}}
network: {delay: 20ms}
migration: {time: 60s}
policy: forecast-pack
measure: {from: 2d, to: 6d}
workload:
  - generate:
      kind: voip
      cores: 0.25
      origin: random
      until: 6d
      ratePerSecond: 1.15
      duration: {distribution: lognormal, mean: 3m, max: 36m}
      profile:
        weights: [0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 8, 9, 13, 18, 25, 29, 30, 30, 29, 28,
                  27, 27, 26, 26, 25, 25, 24, 23, 21, 19, 17, 15, 13, 12, 11, 10, 9, 8, 0, 0, 0, 0,
                  0, 0]
