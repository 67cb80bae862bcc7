system: trade.system.yaml
types:
  Sign: {struct: {words: string}}
variables:
  bag: {type: list<Stack>, capacity: 4}
  chief: {type: Hero}
  party: {type: list<Hero>, capacity: 20}
  kills: {type: "map<string, int>", capacity: 3}
  stock: {type: "map<key<items>, list<Stack>>"}
  grid: {type: list<list<int>>}
  pages: {type: list<list<string>>}
  sign: {type: Sign}
  visits: {default: 0, private: true}
events: {report: {}, elect: {}, haggle: {}, give: {}}
nodes:
  report:
    type: OnEvent
    Event: report
    Output:
      - visits += 1
      - {type: Log, Message: "{bag} {kills} {stock} {grid} {pages} {sign.words}"}
  elect:
    type: OnEvent
    Event: elect
    Output: [chief = Richest(party), {type: Log, Message: "{Tally(grid)} {Tally([[7]])}"}]
  haggle:
    type: OnEvent
    Event: haggle
    Retrigger: ignore
    Output: [{type: Haggle, id: deal, Offer: "Stack(sword, 5)"}, bag = deal.Result]
  give:
    type: OnEvent
    Event: give
    Output: {type: SendEvent, Event: gift, stack: "Stack(rope, 9)"}
  gift: {type: OnEvent, Event: gift, Output: {type: Log, Message: "{gift.stack} {gift.notes}"}}
