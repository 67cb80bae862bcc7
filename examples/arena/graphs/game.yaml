# The whole game: a rest before each wave, then the boss, unless the hero falls first. The
# host holds every graph to this one's header, so any variable that is added here must be private.
system: arena.system.yaml
creates: {Hero: hero.yaml, Keeper: keeper.yaml, Wave: wave.yaml, Boss: boss.yaml, Words: words.yaml}
tables:
  waves: {title: text, spitters: float, brutes: float, vigour: float, pause: float}
data:
  waves:
    first: {title: The stirring, spitters: 0.05, brutes: 0.02, vigour: 1, pause: 2.6}
    second: {title: The swarm, spitters: 0.10, brutes: 0.05, vigour: 1.6, pause: 1.6}
    third: {title: The flood, spitters: 0.12, brutes: 0.08, vigour: 2.6, pause: 0.4}
uses: {Rest: rest.yaml}
nodes:
  begin:
    type: OnStart
    Output:
      - {type: Hero, id: champion, at: [0, 60]}
      - player = champion
      - {type: Keeper, at: [0, -200]}
      - type: Race
        Cases:
          - Output:
              - {type: WaitFinished, Instances: player}
              - phase = lost
              - headline = 'You have fallen'
          - Output:
              - for: wave in waves
                do:
                  - {type: Rest, Next: "Wave {int(wave) + 1}: {wave.title}"}
                  - type: Wave
                    id: fight
                    spitters: wave.spitters
                    brutes: wave.brutes
                    vigour: wave.vigour
                    pause: wave.pause
                  - {type: WaitFinished, Instances: fight}
                  - {type: Words, label: Wave cleared, at: [0, -90], radius: 36, seconds: 2.5}
              - {type: Rest, Next: The Brood Queen}
              - {type: Boss, id: queen, at: [0, -180]}
              - {type: WaitFinished, Instances: queen}
              - phase = won
              - headline = 'The arena is yours'
  settle: {type: OnUpdate, when: shake > 0, Output: "shake = move_toward(shake, 0, 30 * dt)"}
