graph: inline_text.scxml
steps:
  - expect:
      log: [555-1234]
      variables: {phone: 16/9, alias: phone, motto: "it's a <&who;> A", json: café  au lait, count: -15}
