rope: {price: 3, weight: 1.5}
potion: {price: 20, weight: 0.5}
sword: {price: 120, weight: 4}
pelt: {price: 8, weight: 2}
gem: {price: 300, weight: 0.1}
