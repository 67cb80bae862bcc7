graph: used_graphs_run_out.yaml
steps:
  - start: main
  - expect: {log: [doubled 8]}
  - advance: 1.5
  - expect: {log: []}
  - advance: 0.5
  - expect: {log: [rested]}
  - send: knock
  - expect: {log: [answered]}
  - send: knock
  - expect: {log: []}
