# Free driving. Drive with the arrows or W, A, S, D.
# Change anything here and press Run.

arena.add(Road(
    [(0, 0), (45, 0), (72, 18), (66, 48), (34, 44),
     (10, 60), (-28, 52), (-44, 22), (-30, 2)],
    width=11, smooth=True, closed=True,
))
car.place(-6, 0)
car.add_sensor(angle=0, range=18)

# A slalom, and a pile of crates to crash through.
for x in range(8, 40, 7):
    arena.add(Cone(x, -1.5))
for row in range(4):
    for column in range(row + 1):
        arena.add(Box(6 + row * 1.8, 12 + (column - row / 2) * 1.8))

# Any polygon will do for an obstacle, concave or not.
arena.add(Entity(-18, 13, polygon=[(0, 0), (10, 0), (10, 3), (3, 3), (3, 9), (0, 9)], color="teal"))
arena.add_walls([(-22, -10), (50, -10), (80, 8)])


def boost():
    car.top_speed = 40
    arena.say("Boost!")
    yield from wait(2)
    car.top_speed = 24
    arena.say("")


arena.add(Zone(42, 0, 4, 10, angle=10, on_enter=lambda: arena.start(boost())))
arena.add(Text(42, 0, "boost"))


class LapTimer(Zone):
    started = None

    def on_enter(self):
        if self.started is not None:
            print(f"Lap: {arena.time - self.started:.2f} s")
        self.started = arena.time


arena.add(LapTimer(0, 0, 1, 11, color="white"))
