system: dialogue
variables: {shop_visits: 0, street_visits: 0, next: shop}
events: {knock: {}}
graphs:
  street:
    visits: street_visits
    nodes:
      begin:
        type: OnStart
        Output:
          - let price = 3
          - {type: Spawn, Body: {type: Command, id: music, Text: play}}
          - for: day in 0..2
            do: [{type: Detour, id: errand, Graph: shop}, {log: "Day {day} at {price}."}]
          - {type: Detour, Name: "{next}"}
          - {log: Home.}
  shop:
    visits: shop_visits
    nodes:
      begin: {type: OnStart, Output: [{type: Text, id: hello, Text: Hello.}, {type: Detour, Graph: till}]}
  till:
    nodes:
      begin: {type: OnStart, Output: {wait: 1}}
  door:
    nodes:
      knock: {type: OnEvent, Output: {type: Return}}
  exit:
    nodes:
      begin: {type: OnStart, Output: {type: Jump, Name: "{'ti' + 'll'}"}}
