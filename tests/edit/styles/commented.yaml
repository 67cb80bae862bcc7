%YAML 1.2
---
# A graph with a comment in every place that can have one.
system: flow   # beside the system

# A heading that stands apart.

variables:   # beside a key
    # above hp
    hp:    10
    "name": 'Mara'   # beside name
    spot: [ 0, 1,
            0 ]
    # after the last variable

events: { hit: { damage: int }, rest: {}, }
nodes:
    begin:
        type: OnStart
        Output:
        # above the first step
        -   hp -= 1   # beside a step
        -   type: Log
            # above an input
            Message: |+
                Two lines,
                # and this is no comment.

        - # after a dash
          if: hp < 1
          then:
            # above a lone step
            log: >-
              Folded over
              two lines.
          else:   # beside an empty value
        -
          wait: 1
        - {log: "A quoted text
            of two lines."}
        - {type: Do, Output: [log: A pair without braces]}
        # - hp = 0

    hit:
        type: OnEvent
        Output: [   # after a bracket
            hp -= damage,   # beside an item
            # above an item
            {log: Ouch.}, rested
            # before a bracket
        ]
    rested:
        ? type
        : Log
        Message:
            # before a value
            A plain text
            of two lines.
# At the end.
...
