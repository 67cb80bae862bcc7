graph: keys.yaml
stubs: {Text: {trigger: Done}}
steps:
  - start: inn
  - expect:
      calls:
        - {inputs: {Key: inn.1cc9f3cc3e34, Tags: null, SpeakerName: null}}
        - {inputs: {Key: inn.hello.Text, Tags: [warm, "cam:2"], SpeakerName: Sam}}
        - {inputs: {Key: jail.hello.Text}}
        - {inputs: {Key: inn.hello.Text}}
        - {inputs: {Key: jail.ask.Prompt}}
