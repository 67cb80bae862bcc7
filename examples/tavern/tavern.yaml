# A traveller must cross the river tonight, and the ferryman will not row without his bell.
# Play it with `gsgc run examples/tavern/tavern.yaml`.
system: dialogue

data:
  performers:
    mara: {name: Mara, portrait: mara_neutral}
    brann: {name: Old Brann, portrait: brann_neutral}
    isolde: {name: Isolde, portrait: isolde_neutral}

variables:
  player: Wren
  coins: 7
  bell_missing: {default: false, doc: Brann has said why he will not row.}
  knows_thief: {default: false, doc: Isolde has said who took the bell.}
  has_bell: false
  promised: {default: false, doc: The player has offered to be Brann's eyes.}
  rumours_heard: 0

graphs:
  # The game starts this graph when the player opens the door.
  taproom:
    nodes:
      begin: {type: OnStart, Output: [arrive, room]}
      arrive:
        type: Do
        once: true
        Output:
          - {type: Text, Text: Fog follows you into the Heron like a wet dog.}
          - {type: Performance, Performer: mara, Action: look_up, Target: door}
          - {type: Text, Speaker: mara, Text: Shut that. I only pay to heat the inside.}
          - {type: Text, Text: The letter in your coat must be over the river by dawn.}
          - room
      room:
        type: Selection
        Prompt: The fire spits. Where do you go?
        Options:
          - {id: bar, Text: To the bar., Output: {type: Jump, Graph: bar}}
          - id: window
            Text: To the old man at the window.
            Output: {type: Jump, Graph: window}
          - id: hearth
            Text: To the fiddler by the hearth.
            Output: {type: Jump, Graph: hearth}
          - id: leave
            Text: Back outside.
            Output:
              - type: Text
                Speaker: mara
                Text: The river will still be there when you've cooled off.
              - {type: End}

  bar:
    nodes:
      # A list of names goes to the first whose `when` and `once` allow it.
      begin: {type: OnStart, Output: [meet, wary, greet]}
      meet:
        type: Do
        once: true
        Output:
          - {type: Spawn, Body: {type: Performance, Performer: mara, Action: polish_mug}}
          - type: Text
            Speaker: mara
            Text: I'm Mara. Name? It's for the slate, not for friendship.
          - type: Text
            id: slate
            Speaker: mara
            Text: "{player}. With {coins} coins, by the sound of that purse."
          - topics
      wary:
        type: Do
        when: knows_thief and not has_bell
        Output:
          - type: Text
            Speaker: mara
            Portrait: mara_wary
            Text: You have the look of someone who's been sung to.
          - topics
      greet:
        type: RandomBranch
        Cases:
          - Weight: 3
            Output:
              - {type: Text, Speaker: mara, Text: "What'll it be, {player}?"}
              - topics
          - Output:
              - type: Text
                Speaker: mara
                Text: Lean on that bar any longer and I'll charge it rent.
              - topics
      topics:
        type: Selection
        Options:
          - id: ale
            Text: An ale. (2 of your {coins} coins)
            when: coins >= 2
            Output:
              - coins -= 2
              - {type: Performance, Performer: mara, Action: pour, Target: mug}
              - {type: Effect, Name: give_item, Target: ale, Value: 1}
              - type: Text
                Speaker: mara
                Text: Brewed with river water. The eel is no extra charge.
              - topics
          - id: crossing
            Text: I need to cross tonight.
            once: true
            Output:
              - type: Text
                Speaker: mara
                Text: No one needs to cross tonight. They only think so.
              - type: Text
                Speaker: mara
                Text: There's a ford at Hallow. Two days, if the wolves are busy.
              - {type: Text, Text: "She glances at the window, and scrubs a clean mug harder."}
              - topics
          - {id: news, Text: "Any news?", Output: [{type: rumours}, topics]}
          - id: accuse
            Text: You took Brann's bell.
            when: knows_thief and not has_bell
            Output: confession
          - {id: back, Text: Later., Output: {type: Jump, Graph: taproom}}
      confession:
        type: Do
        Output:
          - {type: Performance, Performer: mara, Action: set_down_mug}
          - type: Text
            Speaker: mara
            Portrait: mara_sad
            Text: Last week he wished my coat stand good evening.
          - type: Text
            Speaker: mara
            Text: His eyes are going, and he'd sooner drown than say so.
          - type: Text
            Speaker: mara
            Text: He pulled me out of that river when I was six. I'm returning the favour.
          - bargain
      bargain:
        type: Selection
        Prompt: Her hand rests on the flour bin.
        Options:
          - id: promise
            Text: I'll sit in the bow and be his eyes.
            Output:
              - promised = true
              - type: Text
                Speaker: mara
                Text: Then call the rocks as if you were only admiring them.
              - {type: Effect, Name: reputation, Target: mara, Value: 2}
              - hand_over
          - id: threaten
            Text: Hand it over, or I tell him.
            Output:
              - type: Text
                Speaker: mara
                Portrait: mara_angry
                Text: I hope that letter is worth an old man.
              - {type: Effect, Name: reputation, Target: mara, Value: -3}
              - hand_over
          - id: stay
            Text: Keep it. I'll take a bed.
            Output:
              - {type: Text, Speaker: mara, Text: Top of the stairs. Put your purse away.}
              - type: Text
                Text: The letter will be late. Downstairs, an old man snores, quite dry.
              - {type: Effect, Name: fail_quest, Target: letter}
              - {type: End}
      hand_over:
        type: Do
        Output:
          - {type: Text, Text: The bell comes out of the bin as white as a ghost.}
          - has_bell = true
          - {type: Effect, Name: give_item, Target: bell, Value: 1}
          - {type: Jump, Graph: taproom}

  window:
    nodes:
      begin: {type: OnStart, Output: [meet, greet]}
      meet:
        type: Do
        once: true
        Output:
          - {type: Text, Text: He watches the fog as if it owed him money.}
          - {type: Text, Speaker: brann, Text: "Brann. Ferryman, forty years. Ornament, nine days."}
          - topics
      greet: {type: Text, Speaker: brann, Text: "Who's that? Ah. I knew that.", Done: topics}
      topics:
        type: Selection
        Options:
          - id: ferry
            Text: Will you row me over?
            when: not has_bell
            Output: [explain, refuse]
          - id: river
            Text: Tell me about the river.
            once: true
            Output:
              - type: Text
                Speaker: brann
                Text: Three rocks. The Bishop, the Widow and Little Tom.
              - type: Text
                Speaker: brann
                Text: Everyone fears the Bishop. It's Little Tom that gets them.
              - type: Text
                Speaker: brann
                Text: He lies a hand under the water and never makes a ripple.
              - type: Text
                Speaker: brann
                Text: I used to spot him by the colour. The river's gone greyer since.
              - {type: Text, Text: "He reaches for his mug, and finds it on the second try."}
              - topics
          - {id: news, Text: "Any news?", Output: [{type: rumours}, topics]}
          - {id: bell, Text: "Is this your bell?", when: has_bell, Output: reunion}
          - {id: back, Text: Later., Output: {type: Jump, Graph: taproom}}
      explain:
        type: Do
        when: not bell_missing
        Output:
          - type: Text
            Speaker: brann
            Text: Not without my bell. I ring, the cliff answers, and I know where I am.
          - {type: Performance, Performer: brann, Action: thump, Target: table}
          - type: Text
            Speaker: brann
            Portrait: brann_angry
            Text: Stolen off the boat! And they left the brandy!
          - type: Text
            Speaker: brann
            Text: Nine days I've sat here, drinking on the house. She's been oddly kind.
          - bell_missing = true
          - {type: Effect, Name: start_quest, Target: bell}
          - topics
      refuse: {type: Text, Speaker: brann, Text: "No bell, no boat.", Done: topics}
      reunion:
        type: Do
        Output:
          - {type: Performance, Performer: brann, Action: ring, Target: bell}
          - {type: Effect, Name: take_item, Target: bell, Value: 1}
          - has_bell = false
          - {type: Text, Speaker: brann, Text: That's her. She smells of flour.}
          - {type: Text, Text: "He turns his face toward the bar, and for a while says nothing."}
          - together
          - alone
      together:
        type: Do
        when: promised
        Output:
          - {type: Text, Speaker: brann, Text: I suppose you'll want the bow. For the view.}
          - {type: Text, Speaker: mara, Text: "Soup's at seven, Brann. Don't be late."}
          - type: Text
            Text: You admire three rocks, loudly, and reach the far bank before dawn.
          - {type: Effect, Name: finish_quest, Target: letter}
          - {type: End}
      alone:
        type: Do
        Output:
          - {type: Text, Speaker: brann, Text: "Sit in the stern and keep quiet, {player}."}
          - {type: Text, Text: "Little Tom takes an oar, but you land. The bell starts back alone."}
          - {type: Text, Text: You listen for it for a long time.}
          - {type: Effect, Name: finish_quest, Target: letter}
          - {type: End}

  hearth:
    nodes:
      begin:
        type: OnStart
        Output:
          # She plays on while she talks.
          - {type: Spawn, Body: {type: Performance, Performer: isolde, Action: fiddle}}
          - meet
          - topics
      meet:
        type: Do
        once: true
        Output:
          - {type: Text, Speaker: isolde, Text: "An audience! Don't move, you'll halve it."}
          - {type: Text, Speaker: isolde, Text: "Isolde. Songs for a coin, silence for two."}
          - topics
      topics:
        type: Selection
        Options:
          - id: song
            Text: Play me something. (1 coin)
            when: coins >= 1
            Output:
              - coins -= 1
              - type: Text
                Speaker: isolde
                Audio: isolde_song
                Text: Oh, the miller loved a mermaid, and it went as you'd expect...
              - topics
          - id: stranded
            Text: What brings you here?
            once: true
            Output:
              - type: Text
                Speaker: isolde
                Text: A wedding on the far bank. I was to play the bride in.
              - type: Text
                Speaker: isolde
                Text: That was eight days ago. I'm working on something for the christening.
              - type: Text
                Speaker: mara
                Text: She's working on my cheese, is what she's working on.
              - {type: Text, Speaker: isolde, Text: "Art must eat, Mara."}
              - topics
          - id: thief
            Text: Who took the ferry bell?
            when: bell_missing and not knows_thief
            Output:
              - type: Text
                Speaker: isolde
                Text: I sleep under that table. I see a lot of ankles.
              - price
          - {id: news, Text: "Any news?", Output: [{type: rumours}, topics]}
          - {id: back, Text: Later., Output: {type: Jump, Graph: taproom}}
      price:
        type: Selection
        Prompt: She nudges her hat toward you with one foot.
        Options:
          - id: pay
            Text: Three coins for the ankles.
            when: coins >= 3
            Output: [coins -= 3, secret]
          - id: trade
            Text: I can pay in gossip.
            when: rumours_heard >= 3
            Output:
              - type: Text
                Speaker: isolde
                Text: All of it stale, but you do the voices. Very well.
              - secret
          - id: decline
            Text: Not at that price.
            Output:
              - type: Text
                Speaker: isolde
                Text: Then bring me three rumours. I have a ballad to fill.
              - topics
      secret:
        type: Do
        Output:
          - type: Text
            Speaker: isolde
            Text: Nine nights ago, two wet clogs came in and went behind the bar.
          - type: Text
            Speaker: isolde
            Text: Ever since, the flour bin has rung a perfect B flat.
          - type: Text
            Speaker: isolde
            Text: Be gentle. It isn't the kind of song with a villain.
          - knows_thief = true
          - topics

  # Any conversation can use this one as a node, and goes on when it returns.
  rumours:
    nodes:
      begin:
        type: OnStart
        Output:
          - {type: Text, Text: "The question is overheard, and the whole room answers."}
          - type: Switch
            Value: rumours_heard
            Cases:
              - Value: 0
                Output:
                  - {type: Text, Speaker: brann, Text: The duke is building a bridge.}
                  - type: Text
                    Speaker: mara
                    Text: The duke has been building a bridge since I had milk teeth.
              - Value: 1
                Output:
                  - type: Text
                    Speaker: isolde
                    Text: The tax collector has run off with a beekeeper.
                  - {type: Text, Speaker: brann, Text: Good. Let him see how it feels to be stung.}
              - Value: 2
                Output:
                  - {type: Text, Speaker: mara, Text: They say the abbey has a ghost.}
                  - {type: Text, Speaker: isolde, Text: It has a laundry line and a nervous abbot.}
            Default:
              - {type: Text, Speaker: mara, Text: That's all of it. It's a small village.}
          - rumours_heard += 1
          - {type: Return}
