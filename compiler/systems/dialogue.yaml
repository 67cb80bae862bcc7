id: dialogue
name: Dialogue
doc: Conversations, with lines, choices, performances and effects on the game.
extends: flow
features: {fan_out: false}

tables:
  performers:
    name: {type: text, holes: true, doc: The name that the player sees. It is translated.}
    portrait: {type: string, default: "", doc: The picture beside this performer's lines.}

nodes:
  Text:
    kind: latent
    category: Dialogue
    doc: Shows a line, and waits until the host goes on.
    inputs:
      Speaker: {type: key<performers>, optional: true, doc: Who says it. Empty for narration.}
      Text: {type: text, doc: The line.}
      Portrait: {type: string, optional: true, doc: A picture in place of the speaker's own.}
      Audio: {type: string, optional: true, doc: A recording of the line.}
      Key: {type: string, extra: true, from: Text.key, doc: The line's key. It is filled in.}
      Tags: {type: list<string>, extra: true, doc: Words for the game and for translators.}
      SpeakerName:
        type: text
        extra: true
        from: Speaker.name
        doc: The speaker's name, with its holes worked out. It is filled in.
      Attributes: &attributes
        type: list<string>
        extra: true
        from: Text.attributes
        doc: What the text's markers say, such as `wave size=2`. It is filled in.
      Ranges: &ranges
        type: list<int>
        extra: true
        from: Text.ranges
        doc: The start and the end of each attribute, in code points. It is filled in.

  Selection:
    kind: latent
    category: Dialogue
    doc: Offers the options that `when` and `once` allow, and waits for one to be chosen.
    inputs:
      Prompt: {type: text, optional: true, doc: The question above the options.}
      Key: {type: string, extra: true, from: Prompt.key, doc: The prompt's key. It is filled in.}
      Tags: {type: list<string>, extra: true, doc: Words for the game and for translators.}
    multiports:
      Options:
        inputs:
          Text: {type: text, doc: What the player reads.}
          Key: {type: string, extra: true, from: Text.key, doc: The option's key. It is filled in.}
          Tags: {type: list<string>, extra: true, doc: Words for the game and for translators.}
          Attributes: *attributes
          Ranges: *ranges
        triggers: [Output]
    if_empty: Empty

  Command:
    kind: latent
    category: Dialogue
    doc: Has the game carry out a command that is written as text, and waits until it has.
    gives_way: true
    inputs:
      Text: {type: string, doc: "The command and its arguments, such as `wave Mae 2`."}

  Performance:
    kind: latent
    category: Dialogue
    doc: Has a performer act, and waits for the end. Inside `Spawn`, the talk goes on meanwhile.
    inputs:
      Performer: {type: key<performers>, doc: Who acts.}
      Action: {type: string, doc: The game's name for the gesture or move.}
      Target: {type: string, default: "", doc: What it is aimed at.}

  Effect:
    kind: action
    category: Dialogue
    doc: Changes something in the game, such as giving an item or shaking the camera.
    inputs:
      Name: {type: string, doc: The game's name for the effect.}
      Target: {type: string, default: "", doc: What it applies to.}
      Value: {type: float, default: 0, doc: How much.}

  End:
    kind: action
    category: Dialogue
    doc: Ends the conversation. Variables and `once` marks last until the next.
    stops: true
