doc: Only a menu that has the trigger Empty is passed over without the host.
graph: empty_menu.yaml
steps:
  - choose: 1
  - expect: {log: [No more questions.], calls: [ask, plain], waiting: [plain], options: []}
