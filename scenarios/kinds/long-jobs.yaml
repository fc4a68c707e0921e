# A week of jobs of 8 hours on three equal sites. The grids are made up.
name: long-jobs
sites:
  - name: windy
    servers: 20
    coresPerProcessor: 8
    carbon: [400, 407, 414, 420, 427, 434, 407, 382, 359, 342, 330, 325, 326, 336, 352, 375, 403,
             436, 472, 509, 513, 516, 519, 521, 524, 526, 527, 528, 529, 530, 497, 465, 436, 411,
             392, 379, 374, 375, 384, 399, 419, 444, 472, 501, 497, 492, 487, 482, 476, 471, 465,
             459, 453, 447, 407, 369, 334, 303, 278, 261, 250, 247, 251, 262, 279, 301, 326, 353,
             347, 341, 335, 329, 324, 318, 313, 308, 303, 299, 261, 226, 194, 167, 146, 132, 126,
             128, 138, 154, 177, 205, 237, 270, 271, 272, 273, 274, 276, 279, 281, 284, 287, 291,
             261, 234, 210, 191, 178, 172, 174, 183, 200, 224, 254, 288, 326, 366, 373, 380, 386,
             393]
    power: {server: {offWatts: 6, idleWatts: 84}, core: {usedWatts: 13.75}, wake: {time: 90s, watts: 200}}
  - name: steady
    servers: 20
    coresPerProcessor: 8
    carbon: [452, 448, 442, 436, 430, 424, 418, 412, 408, 406, 405, 406, 408, 412, 418, 424, 430,
             436, 442, 448, 452, 454, 455, 454]
    power: {server: {offWatts: 6, idleWatts: 84}, core: {usedWatts: 13.75}, wake: {time: 90s, watts: 200}}
  - name: solar
    servers: 20
    coresPerProcessor: 8
    carbon: [441, 419, 405, 400, 405, 419, 441, 472, 508, 548, 590, 590, 590, 590, 590, 590, 590,
             590, 590, 590, 590, 548, 508, 472]
    power: {server: {offWatts: 6, idleWatts: 84}, core: {usedWatts: 13.75}, wake: {time: 90s, watts: 200}}
network: {delay: 20ms}
migration: {time: 60s}
policy: {name: forecast-pack, objective: carbon}
measure: {from: 1d, to: 7d}
workload:
  - generate:
      origin: random
      until: 7d
      ratePerSecond: 0.0025
      cores: {distribution: choice, values: [1, 1, 2, 4]}
      duration: {distribution: lognormal, mean: 8h, max: 96h}
