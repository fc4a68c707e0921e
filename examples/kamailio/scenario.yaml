# Three sites whose media servers listen on this machine. See docs/calls.md.
name: kamailio
sites:
  - {name: a, servers: 4, coresPerProcessor: 16, address: "sip:127.0.0.1:5071"}
  - {name: b, servers: 4, coresPerProcessor: 16, address: "sip:127.0.0.1:5072"}
  - {name: c, servers: 4, coresPerProcessor: 16, address: "sip:127.0.0.1:5073"}
policy: least-loaded
