wolf: {drops: [{item: pelt, most: 3}]}
bandit: {drops: [{item: potion, chance: 0.5, most: 2}, {item: gem, chance: 0.05}]}
