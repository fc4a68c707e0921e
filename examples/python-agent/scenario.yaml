# yaml-language-server: $schema=../../scenarios/scenario.schema.json
#
# Three sites whose grids are cleanest at different hours. No one site can take all the work.
name: three-grids
sites:
  - &site
    name: eu
    servers: 5
    coresPerProcessor: 4
    carbon: [450, 450, 450, 450, 450, 420, 380, 300, 220, 160, 120, 100,
             100, 120, 160, 220, 300, 380, 420, 450, 450, 450, 450, 450]
    power:
      server: {offWatts: 3, idleWatts: 20}
      core: {usedWatts: 30}
      wake: {time: 5s, watts: 60}
  - <<: *site
    name: us
    carbon: [300, 380, 420, 450, 450, 450, 450, 450, 450, 450, 450, 450,
             450, 420, 380, 300, 220, 160, 120, 100, 100, 120, 160, 220]
  - <<: *site
    name: asia
    carbon: [220, 160, 120, 100, 100, 120, 160, 220, 300, 380, 420, 450,
             450, 450, 450, 450, 450, 450, 450, 450, 450, 420, 380, 300]
network: {delay: 50ms}
powerPolicy: idle-timeout
workload:
  - generate:
      origin: random
      until: 24h
      ratePerSecond: 0.016
      cores: 4
      duration: {distribution: lognormal, mean: 4m, sigma: 0.5}
