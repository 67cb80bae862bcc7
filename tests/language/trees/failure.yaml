system: brain.system.yaml
uses: {Errand: errand.yaml}
variables: {lost: false}
events: {nested: {}, errand: {}, bare: {}}
nodes:
  nested:
    type: OnEvent
    Event: nested
    Retrigger: ignore
    Output:
      type: Selector
      Cases:
        - Output:
            - type: For
              To: 3
              Body:
                type: Together
                Cases: [{Output: {type: Wait, Duration: 5}}, {Output: [{type: Wait, Duration: 1}, {type: Fail}]}]
            - {type: Log, Message: never}
        - Output: {type: Selector, Cases: [{Output: {type: Fail}}, {when: false}]}
      Failed: {type: Log, Message: none left}
  errand:
    type: OnEvent
    Event: errand
    Retrigger: ignore
    Output:
      - type: Selector
        Cases:
          - Output: {type: Errand, id: trip, Lost: lost, GaveUp: {type: Log, Message: gave up}}
          - Output: {type: Log, Message: stayed}
      - {type: Log, Message: over}
  bare:
    type: OnEvent
    Event: bare
    Retrigger: ignore
    Output:
      - {type: For, To: 2, Body: {type: Move, id: forgiven, To: a, Failed: []}}
      - {type: For, To: 2, Body: {type: Move, id: strict, To: b}}
      - {type: Log, Message: never}
